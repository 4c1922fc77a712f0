"""With scaling on, w and b on the screen are in the data's units, and scaled values have primes."""

from dataclasses import replace

import numpy as np
import pytest

from engine.dataset import Dataset, Variable
from engine.document import Document, save
from engine.experiment import Experiment
from engine.saved.contents import Question, Scene
from engine.saved.snapshot import Stage

HOUSES = np.array([(2104, 460), (1416, 232), (1534, 315), (852, 178)], dtype=float)
X, Y = HOUSES.T
SCALED = Experiment(
    Dataset.of(HOUSES), scaling="standardise", auto_scaling=False, alpha=0.3, auto_alpha=False
)
# One step from 0, by hand.
W_SCALED, B_SCALED = 0.3 * np.mean(Y * (X - X.mean()) / X.std()), 0.3 * Y.mean()
W = W_SCALED / X.std()
B = B_SCALED - W * X.mean()


@pytest.fixture
def show(user, tmp_path):
    """Opens a file with this experiment, as a scene if it is given words."""

    def show(experiment, **words):
        stage = Stage(experiment)
        scenes = (Scene(stage=stage, **words),) if words else ()
        save(Document(stage, scenes, scene=0 if words else None), tmp_path / "file.descent")
        user.open(tmp_path / "file.descent")
        user.settle()

    return show


def screen(user):
    return " | ".join(user.texts()).replace("\u00a0", " ")


def classes(rows):
    variables = [Variable("x1"), Variable("x2"), Variable("class", labels=("A", "B"))]
    return Experiment(Dataset.of(rows, variables), "logistic", scaling="standardise", alpha=1.0)


def test_a_caption_gives_the_slope_of_the_line(user, show):
    show(SCALED, caption="w = {best_w}, b = {best_b}; w′ = {scaled_best_w}")
    assert "w = 0.2296, b = −42.78; w′ = 102.1" in screen(user)


@pytest.mark.parametrize(
    ("quantity", "answer"),
    [("next_w", f"{W:.4g}"), ("scaled_next_w", f"w′ = {W_SCALED:.4g} (w = {W:.4g})")],
)
def test_an_answer_is_in_the_units_that_its_question_names(user, show, quantity, answer):
    show(SCALED, question=Question("number", "After one step?", quantity=quantity))
    user.keys("PgDown")
    assert f"Answer: {answer}<" in screen(user)


def test_a_right_guess_in_the_datas_units_lands_on_the_step(user, show):
    show(SCALED, question=Question("landing", "Where to?"))
    user.enter("guess", f"{W}; {B}")
    assert user.drawn(user.cost, "guess")[0] == pytest.approx([W_SCALED, B_SCALED])


def test_the_step_panel_has_the_real_parameters_beside_the_scaled_ones(user, show):
    show(SCALED)
    assert f"w = {W:.4g}, b = −{-B:.4g} in the data’s units" in screen(user)
    user.keys("Right")
    user.settle()
    assert user.find("w").text() == f"{W_SCALED:.5g}"
    assert f"in the data’s units (before: {W:.4g}, −{-B:.4g})" in screen(user)


def test_a_standardised_angle_has_its_prime(user, show):
    show(replace(SCALED, model="pca"))
    assert "Cost J(φ′)" in screen(user)
    angle = np.arctan(np.tan(-0.5) * Y.std() / X.std())
    assert f"in the data’s units (before: −{-angle:.4g})" in screen(user)


@pytest.mark.parametrize("batch_size", [None, 8])
def test_a_line_on_a_ring_is_not_called_a_success(user, show, batch_size):
    angles = np.random.default_rng(1).uniform(0, 2 * np.pi, 80)
    labels = np.arange(80) % 2
    radii = 1 + 2 * labels
    ring = classes(np.column_stack([radii * np.cos(angles), radii * np.sin(angles), labels]))
    show(replace(ring, alpha=0.3, batch_size=batch_size))
    user.play_out()
    assert "Near guessing: a line cannot separate these classes" in screen(user)
    assert user.controller.view.theme.hex("best") not in user.find("status").text()


def test_one_mistake_among_thousands_is_not_a_full_score(user, show):
    rows = [(sign * (1 + n / 1250), n % 7, sign > 0) for sign in (-1, 1) for n in range(1250)]
    show(replace(classes([*rows[1:], (-1.5, 3, 1)]), auto_alpha=False))
    user.keys("Right")
    user.settle()
    assert "Accuracy 99.96%: 1 wrong" in screen(user)
