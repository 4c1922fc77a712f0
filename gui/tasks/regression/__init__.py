"""Regression in the window."""

from gui.state import Controller, Editing, Frame
from gui.state.command import Command, toggle
from gui.state.parts import WITH_TRAINING, Part
from gui.tasks.picture import Picture
from gui.tasks.regression.controls import Degree, Prediction
from gui.tasks.regression.line import LinePicture
from gui.tasks.regression.several_features import FeaturePicture, PredictedPicture
from gui.tasks.view import TaskView


def regression_picture(frame: Frame) -> Picture:
    if frame.data.feature_count == 1:
        return LinePicture(frame)
    return PredictedPicture(frame) if frame.display.against is None else FeaturePicture(frame)


def _commands(controller: Controller, _: Editing) -> dict[str, list[Command]]:
    return {
        "show": [
            toggle(controller, "squares", "Errors as &Squares", "S"),
            toggle(controller, "earlier_lines", "&Earlier Lines", "E"),
            toggle(controller, "handles", "&Handles to Drag the Line", "H"),
        ]
    }


PARTS = WITH_TRAINING | {Part.CONTOURS, Part.SLICE, Part.NOTATION, Part.HOLD_B, Part.WORKSHEET}
PARTS |= {Part.UNSEEN, Part.PENALTY, Part.CODE_CHECK}
VIEW = TaskView("Regression", regression_picture, PARTS, Prediction, Degree, _commands)
