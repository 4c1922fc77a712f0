"""Check My Code, from the menu to its plots."""

import numpy as np
import pytest

import resources
from gui.tasks import VARIANTS, VIEWS
from gui.teaching.code_check import CodeCheck
from tests import oracle


@pytest.fixture
def dialog(window):
    window.commands()["check_code"].trigger()
    dialog = window.findChild(CodeCheck)
    yield dialog
    dialog.reject()


def output(window, alpha):
    points = window.controller.experiment.data.rows().tolist()
    path = oracle.descend(points, alpha, 8)
    lines = (f"Iteration {k}: w = {w:.6f}, b = {b:.6f}" for k, (w, b) in enumerate(path))
    return "\n".join(lines), np.array(path), [oracle.cost(points, *theta) for theta in path]


def test_a_pasted_run_stands_beside_the_true_one(window, dialog, qtbot):
    alpha, work = window.controller.experiment.alpha, window.controller.work
    (text, *theirs), (_, *true) = output(window, 2 * alpha), output(window, alpha)
    dialog.output.insertPlainText(text)
    qtbot.waitUntil(lambda: bool(dialog.plots))
    assert dialog.headline.text() == "✗ Your run first differs at step 1."
    assert "twice as long" in dialog.detail.text()
    cost, curve = dialog.plots
    for name, (path, costs) in {"your path": theirs, "true path": true}.items():
        assert cost.shapes(name)[0].points == pytest.approx(path, abs=1e-6)
        heights = curve.shapes(name)[0].points[:, 1]
        heights = 10**heights if curve.scales()[1].kind == "log" else heights
        assert heights == pytest.approx(costs, rel=1e-4)
    rings = cost.shapes("first difference")[0].points
    assert rings == pytest.approx(np.array([theirs[0][1], true[0][1]]), abs=1e-6)
    assert cost.view.box.contains(rings).all()
    assert curve.shapes("first difference")[0].points[:, 0].tolist() == [1, 1]
    assert window.controller.work == work


def test_an_opened_run_matches_with_its_own_alpha(window, dialog, qtbot, tmp_path):
    (tmp_path / "run.txt").write_text(output(window, 0.013)[0])
    dialog.open_file(tmp_path / "run.txt")
    qtbot.waitUntil(lambda: "α = 0.013" in dialog.detail.text())
    dialog.alpha.selectAll()
    qtbot.keyClicks(dialog.alpha, "0.013\r")
    assert dialog.headline.text() == "✓ Your run matches the true one for 8 steps."
    assert dialog.isVisible()
    assert not dialog.plots[0].shapes("first difference")


def test_text_with_no_run_says_what_to_print(dialog, qtbot):
    dialog.output.insertPlainText("<b>hello</b>")
    qtbot.waitUntil(lambda: "No values of w, b" in dialog.detail.text())
    assert not dialog.plots


def test_the_programs_scaling_is_recognised(window, dialog, qtbot):
    dialog.scaled.click()
    dialog.output.insertPlainText(output(window, window.controller.experiment.alpha)[0])
    qtbot.waitUntil(lambda: bool(dialog.plots) and all(p.isVisible() for p in dialog.plots))
    assert "matches" in dialog.headline.text()
    assert not dialog.scaled.isChecked()


def test_it_is_offered_where_a_run_can_be_checked(user):
    offered = []
    for model in VIEWS | VARIANTS:
        user.example(next(key for key, each in resources.examples().items() if each.model == model))
        if user.window.commands()["check_code"].isVisible():
            offered.append(model)
    assert offered == ["linear", "logistic"]
