"""One sentence on what is happening and why, and the one click that would help."""

import html

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from engine.training.diagnosis import diagnose
from engine.training.model import Remark
from gui.state import Controller, Editing, Frame, Part
from gui.system.key_names import own_keys
from gui.widgets import Button, reveal, row

NOTICE_MS = 8000
TONES = {"plain": "text", "good": "best", "warning": "warning", "bad": "bad"}
REMEDIES = {
    "good rate": "Use a rate that works",
    "standardise": "Standardise x",
    "jump to the end": "Jump to the end",
    # These are the names of commands.
    "use_curve": "Try a curve",
    "use_network": "Try a network",
    "new_start": "New start",
    "grow_network": "Add units",
    "use_adam": "Try Adam",
    "tilted": "Tilt the Gaussian",
}


class Status(QWidget):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__()
        self._actions = actions
        self._controller, self._editing = controller, editing
        self.sentence = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.sentence.setObjectName("status")
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._remedy = Button(role="small", pressed=self.apply_remedy)
        self._remedy.setObjectName("remedy")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self.sentence, self._remedy))
        self.diagnosis = diagnose(controller.frame.run, 0)
        self._notice: Remark | None = None
        self._was_at_end = False
        self._expiry = QTimer(self, singleShot=True, interval=NOTICE_MS)
        self._expiry.timeout.connect(self._drop_notice)
        controller.notices.posted.connect(self._show_notice)

    def show_frame(self, frame: Frame) -> None:
        if self._notice and _situation(frame) != self._noticed_at:
            self._notice = None
        diagnosis = self._notice or _diagnosis(frame)
        theme, self.diagnosis = frame.theme, diagnosis
        size = round(13.5 * theme.chrome)
        self.sentence.setText(
            f"<span style='font-weight: 600; color: {theme.hex(TONES[diagnosis.tone])}'>"
            f"{html.escape(diagnosis.headline)}</span><br><span style='font-size: {size}px; "
            f"color: {theme.hex('muted')}'>{html.escape(diagnosis.detail)}</span>"
        )
        self._remedy.setText(REMEDIES.get(diagnosis.remedy or "", ""))
        reveal(self.sentence, frame.shows(Part.STATUS) or self._notice)
        reveal(self._remedy, frame.shows(Part.STATUS) and diagnosis.remedy)
        is_at_end = frame.is_at_end and frame.step > 0
        if is_at_end and not self._was_at_end:
            self._announce()
        self._was_at_end = is_at_end

    def apply_remedy(self) -> None:
        forecast = self._controller.frame.run.forecast
        if self.diagnosis.remedy == "good rate":
            self._editing.use_good_rate()
        elif self.diagnosis.remedy == "standardise":
            self._editing.standardise()
        elif self.diagnosis.remedy == "jump to the end" and forecast and forecast.arrival:
            self._controller.playhead.go_to(forecast.arrival)
        elif self.diagnosis.remedy in self._actions:
            self._actions[self.diagnosis.remedy].trigger()

    def _show_notice(self, notice: Remark) -> None:
        frame = self._controller.frame
        self._notice, self._noticed_at = notice, _situation(frame)
        self._expiry.start()
        self.show_frame(frame)
        self._announce()

    def _drop_notice(self) -> None:
        self._notice = None
        self.show_frame(self._controller.frame)

    def _announce(self) -> None:
        words = f"{self.diagnosis.headline} {self.diagnosis.detail}"
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.sentence, words))


def _situation(frame: Frame) -> object:
    """A notice stays until the user moves on. A run's own steps leave time to read it."""
    return frame.experiment, None if frame.playing else frame.step


def _diagnosis(frame: Frame) -> Remark:
    if frame.is_asking and frame.theme.is_presenting:
        return Remark("asking", "Predict first.", own_keys("PageDown reveals the answer."))
    if frame.is_asking:
        return Remark("asking", "Predict first.", "Answer the question above.")
    return diagnose(frame.run, frame.step, frame.shows_unseen)
