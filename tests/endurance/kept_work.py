"""The general rule, for any input.

Whatever the user made is on the screen, can be reached without Undo, or was given up in answer to
a question. What the title calls saved is in the file.
"""

from contextlib import contextmanager
from functools import lru_cache

from engine.dataset import Dataset
from engine.document import load
from engine.tasks import TASKS
from gui.state.workspace import document_of

# These edit or remove the very thing, at the user's word.
BY_HAND = {"Add point", "Move point", "Remove point", "Hold out point"}
BY_HAND |= {"Rate", "Remove rating", "Rename", "Hold out ratings", "Swap films and people"}
BY_HAND |= {f"{verb} {what}" for verb in ("Add", "Remove") for what in ("film", "person")}
BY_HAND |= {"Paint", "Resize the world"}
EDITS_POINTS = BY_HAND | {"Choose columns"} | {f"Clear {task.data.noun}" for task in TASKS.values()}
EDITS_POINTS |= {"Hold out points"}  # a share is a setting, and no work of the user's
REMOVES = {"Unpin", "Drop the what-if"}
REPLACES_SCENE = {"Keep the what-if", "Write the lesson"}


def points_of(stage):
    data = stage.experiment.data
    if not isinstance(data, Dataset):
        return data
    return data.whole.rows().tobytes(), len(data.variables), data.unseen_places.tobytes()


def run_of(experiment):
    return repr({**vars(experiment), "data": None})


def things_in(document):
    things = {("scene", scene.title, scene.caption) for scene in document.scenes}
    for stage in document.stages:
        things.add(("points", points_of(stage)))
        things |= {("pin", run_of(pin.experiment)) for pin in stage.pins}
    return things


@lru_cache(maxsize=32)
def things_in_file(content, path):
    """The content is only the cache's key."""
    return things_in(load(path))


class Keeping:
    def __init__(self, user):
        self._window, self._controller = user.window, user.controller
        self._made, self._files, self.was_given_up = set(), set(), False

    def forget(self):
        self._made.clear()

    @contextmanager
    def watch(self):
        history = self._controller.history
        first, before = history.index(), self._shown()
        entries = [history.command(place) for place in range(history.count())]
        self.was_given_up = False
        yield
        done = {history.text(place) for place in range(first, history.index())}
        is_undo = history.index() < first or (done and history.command(first) in entries)
        held = self._held()
        self._files.add(self._controller.work.origin.path)
        is_meant = is_undo or self.was_given_up or done & (REMOVES | REPLACES_SCENE)
        if not is_meant and (gone := self._made - held):
            lost = {kind for kind, *_ in gone - self._in_files()}
            assert lost <= ({"points"} if done & EDITS_POINTS else set()), (lost, done)
        self._made &= held
        self._note_what_was_made(done, self._shown() - before)
        self._check_the_title()

    def _note_what_was_made(self, done, new):
        stage = self._controller.stage
        if done and done <= BY_HAND and len(stage.experiment.data):
            self._made.add(("points", points_of(stage)))
        elif done == {"Pin run"}:
            self._made |= {thing for thing in new if thing[0] == "pin"}
        elif self._controller.work.is_own_lesson:
            self._made |= {thing for thing in new if thing[0] == "scene"}

    def _shown(self):
        return things_in(document_of(self._controller.moment, ""))

    def _held(self):
        """Within reach of the menus Task, Go to Scene and Unsaved Work."""
        aside = (document_of(each, "") for each in self._controller.set_aside.values())
        return self._shown().union(*map(things_in, aside))

    def _in_files(self):
        return set().union(
            *(things_in_file(p.read_bytes(), p) for p in self._files if p and p.exists())
        )

    def _check_the_title(self):
        work = self._controller.work
        path, is_own_file = work.origin.path, work.origin.stamp
        if not path or self._window.isWindowModified() or path.stat().st_mtime_ns != is_own_file:
            return
        missing = self._shown() - things_in_file(path.read_bytes(), path)
        if work.experiment == work.other_tasks.first_visit or work.current_scene:
            missing -= {("points", points_of(work.stage()))}  # another view of what is there
        assert not missing
