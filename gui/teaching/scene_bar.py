"""A scene's words: its caption, its question and answer, and its table."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from engine.saved.contents import Scene
from gui.state import Controller
from gui.state.frame import Frame
from gui.teaching import slide
from gui.teaching.lesson_controls import ForwardButton, ScoreLine
from gui.teaching.lesson_player import LessonPlayer
from gui.teaching.picture_view import PictureView
from gui.teaching.prose import Prose
from gui.teaching.question_view import QuestionView
from gui.teaching.typesetter import Typesetter
from gui.widgets import (
    STRETCH,
    ActionButton,
    Button,
    Card,
    column,
    group,
    label,
    named,
    reveal,
    row,
)

WRITING = "Writing: changes belong to this scene"
WHAT_IF = "What-if"
QUESTION_LINES = 3  # that a question's buttons and marks take beyond its words


class SceneBar(Card):
    """Above the plots, or in their place for a scene that has none."""

    def __init__(self, controller: Controller, lessons: LessonPlayer, actions: dict[str, QAction]):
        super().__init__("bar")
        self._controller, self._lessons = controller, lessons
        self._title, self._place = label(role="heading", wraps=True), label(role="hint")
        self._title.setObjectName("scene_title")
        self._words, self._question = Prose("caption"), QuestionView(controller, lessons)
        self._edit = ActionButton(actions["edit_lesson"], "link", "Edit")
        self._buttons = group(
            row(
                self._edit,
                ActionButton(actions["leave_scene"], "link", "Leave"),
                ActionButton(actions["backward"], "small", "‹ Back"),
                ForwardButton(controller, lessons),
            )
        )
        self._mode = named("lesson_mode", label(role="mark"))
        self._play = Button("Play", "link", partial(lessons.set_writing, False))
        self._play.setObjectName("play_lesson")
        choices = (ActionButton(actions[name], "link") for name in ("keep_what_if", "drop_what_if"))
        self._what_if = group(row(*choices))
        marks = self._mode, self._play, self._what_if
        self._marks = row(*marks, self._place, self._buttons, spacing=10)
        self._header = header = row(self._title, self._marks, spacing=10)
        self._score = ScoreLine(lessons.homework, actions)
        self._rule, self._picture = QFrame(), PictureView()
        self._rule.setFixedHeight(2)
        self._text = column(STRETCH, self._words, self._question, STRETCH)
        self._text.setStretch(3, 2)
        self._body = row(self._text, self._picture)
        self._body.setStretch(0, 1)
        self._layout = column(header, self._rule, self._body, self._score)
        self._layout.setStretch(2, 1)
        self.hold(self._layout)
        self._shown: object = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        scene = self._controller.work.current_scene
        if scene and (scene.stage is None or event.size().width() != event.oldSize().width()):
            self._show_words(scene, self._controller.frame)

    def _arrange(self) -> None:
        """What does not fit side by side stands one above the other."""
        way = QBoxLayout.Direction
        room = self.width() - 2 * self._layout.contentsMargins().left()
        title = self._title.fontMetrics().horizontalAdvance(self._title.text())
        least = max(title / 2, self._title.minimumSizeHint().width())  # a word cannot wrap
        is_crowded = least + self._marks.sizeHint().width() > room - 40
        self._header.setDirection(way.BottomToTop if is_crowded else way.LeftToRight)
        self._header.setStretch(0, 0 if is_crowded else 1)

    def show_frame(self, frame: Frame) -> None:
        work = frame.work
        scene, quiz, theme = work.current_scene, frame.quiz, frame.theme
        mode = WRITING if work.is_writing else WHAT_IF if work.has_what_if else ""
        shown = scene, work.scene, quiz, theme, frame.run, frame.run.ending, mode, frame.notation
        if scene is None or shown == self._shown:
            return
        self._shown, is_alone = shown, scene.stage is None
        self._title.setText(Typesetter.of(scene, frame).in_notation(scene.title))
        self._title.setStyleSheet(f"font-size: {round(44 * theme.scale)}px" if is_alone else "")
        self._rule.setStyleSheet(f"background: {theme.hex('accent')}")
        reveal(self._rule, is_alone)
        self._place.setText(f"{work.name}  ·  {(work.scene or 0) + 1} / {len(work.scenes)}")
        margin = round((50 if is_alone else 11) * theme.scale)
        self._layout.setContentsMargins(margin, margin // 2, margin, margin // 2)
        for layout in (self._layout, self._text):
            layout.setSpacing(round((12 if is_alone else 3) * theme.scale))
        self._body.setSpacing(margin)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Preferred, policy.Ignored if is_alone else policy.Preferred)
        self._mode.setText(mode)
        reveal(self._mode, mode)
        reveal(self._play, work.is_writing)
        reveal(self._edit, work.is_writing or not work.origin.lesson)  # students need no editor
        reveal(self._what_if, work.has_what_if and not theme.is_presenting)
        reveal(self._buttons, not theme.is_presenting)
        self._arrange()
        self._show_words(scene, frame)

    def _show_words(self, scene: Scene, frame: Frame) -> None:
        room = self.rect().marginsRemoved(self._layout.contentsMargins()).size()
        pictured = slide.picture_width(scene, room.width())
        self._picture.show_picture(scene.picture, frame.theme)
        self._picture.setMaximumWidth(pictured)
        self._picture.setMinimumHeight(round(slide.PICTURE_HEIGHT * frame.theme.scale))
        self._body.setStretch(0, room.width() - pictured)
        self._body.setStretch(1, pictured)
        header = self._header.heightForWidth(room.width()) + 2 * self._layout.spacing()
        score = 0 if self._score.isHidden() else self._score.sizeHint().height()
        room -= QSize(pictured + self._body.spacing() if pictured else 0, header + score)
        spare = QUESTION_LINES if scene.question else 0.5
        setter = slide.fitted(scene, Typesetter.of(scene, frame), room, spare)
        self._words.show_rich(slide.body(scene, setter))
        self._question.show_frame(frame, setter)
