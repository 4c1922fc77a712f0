"""A scene lends its points to another task, with whatever the user has done to them."""

import pytest

from engine.document import Document, save
from engine.saved.contents import Scene


@pytest.mark.parametrize("is_edited", [True, False])
def test_a_saved_lesson_s_edited_points_are_kept_through_another_task(user, tmp_path, is_edited):
    stage, path = user.controller.stage, tmp_path / "mine.descent"
    save(Document(stage, (Scene("Plots", stage=stage),), "Mine", 0), path)
    user.window.open(path)
    user.settle()
    if is_edited:
        user.click(user.within(user.data, 0.1, 0.8))
    points = user.points
    user.do("task_kmeans")
    assert user.window.isWindowModified() == is_edited
    user.example("film-club")
    stages = [stage for each in user.controller.set_aside.values() for stage in each.work.stages]
    kept = [stage.experiment.data.rows().tolist() for stage in stages]
    assert not is_edited or points in kept
