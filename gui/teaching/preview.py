"""The scene that is being edited, as the class will see its words, and what is wrong with them."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.errors import InputError
from engine.saved.contents import Scene
from engine.saved.lesson_text import slips
from gui.style.theme import Theme
from gui.system.guard import guarded
from gui.teaching.page import Page
from gui.teaching.picture_view import image_or_problem
from gui.teaching.rehearsal import Rehearsal
from gui.teaching.typesetter import Typesetter
from gui.widgets import column, label, named

SLIDE_WIDTH, BAND_WIDTH = 1280, 560
PAUSE_MS = 150  # in the typing
MOST_PROBLEMS = 4


@guarded
class Sheet(QWidget):
    page: Page | None = None

    def sizeHint(self) -> QSize:
        return QSize(400, 225)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.page:
            size = self.page.size.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            with QPainter(self) as painter:
                zoom = size.width() / self.page.size.width()
                painter.scale(zoom, zoom)
                self.page.paint(painter)


class Preview(QWidget):
    """Stop it after use."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._rehearsal = Rehearsal(self, Theme(theme.name))
        self._sheet = named("preview", Sheet())
        self._problems = named("preview_problems", label(role="mark", wraps=True))
        layout = column(label("Preview, with the answer", "hint"), self._problems, self._sheet)
        layout.setStretch(2, 1)
        self._problems.hide()
        self.setLayout(layout)
        self._scenes: tuple[Scene, ...] = ()
        self._place, self._staged, self._form_problem = 0, object(), ""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._draw)
        self._rehearsal.changed.connect(self._draw_soon)

    def show_scene(self, scenes: tuple[Scene, ...], place: int, form_problem: str) -> None:
        self._scenes, self._place, self._form_problem = scenes, place, form_problem
        self._pause.start()

    def stop(self) -> None:
        self._rehearsal.close()
        self._scenes = ()

    def _draw_soon(self) -> None:
        """The run has gone further, so more of its figures may be known."""
        if not self._pause.isActive():
            self._pause.start()

    def _draw(self) -> None:
        self._sheet.page, problems = None, []
        if self._scenes:
            scene = self._scenes[self._place]
            try:
                self._stage(scene)
            except InputError as error:
                problems = [str(error)]
            else:
                width = BAND_WIDTH if scene.stage else SLIDE_WIDTH
                page = Page(scene, self._rehearsal.frame, width, with_answer=True, density=1)
                self._sheet.page, problems = page, problems_of(scene, page.setter)
        problems = list(filter(None, [*problems, self._form_problem]))
        self._problems.setText("\n".join(f"⚠ {each}" for each in problems[:MOST_PROBLEMS]))
        self._problems.setVisible(bool(problems))
        self._sheet.update()

    def _stage(self, scene: Scene) -> None:
        if scene.stage != self._staged:
            self._rehearsal.stage_scene(self._scenes, self._place)
            self._staged = scene.stage


def problems_of(scene: Scene, setter: Typesetter) -> list[str]:
    found = [] if scene.is_verbatim else [slip for text in scene.texts for slip in slips(text)]
    for text in scene.texts:
        setter.rich(text)
    setter.table(scene.table, is_wide=True)
    found += [f"“{typed[:40]}”: {problem}" for typed, problem in setter.problems.items()]
    if scene.picture and isinstance(problem := image_or_problem(scene.picture.data), str):
        found.append(problem)
    return list(dict.fromkeys(found))
