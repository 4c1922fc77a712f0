"""Classification in the window."""

from engine.data.tags import offered_tags
from gui.state import Command, Controller, Editing
from gui.state.parts import WITH_TRAINING, Part
from gui.tasks.classification.buttons import ClassButtons
from gui.tasks.classification.pictures import classification_picture
from gui.tasks.classification.switch import ModelSwitch, model_commands
from gui.tasks.view import TaskView


def _commands(controller: Controller, editing: Editing) -> dict[str, list[Command]]:
    def next_class() -> None:
        data, brush = controller.frame.data, controller.frame.display.brush
        target = data.variables[-1]
        count = 2 ** len(offered_tags(data, brush)) if target.tags else len(target.labels)
        controller.view.show(brush=(brush + 1) % count)

    edit = [Command("next_class", "Next Class for New Points", next_class, ("K",))]
    return {"edit": edit, "run": model_commands(controller, editing)}


PARTS = WITH_TRAINING | {Part.CONTOURS, Part.NOTATION, Part.UNSEEN, Part.PENALTY}
VIEW = TaskView(
    "Classification",
    classification_picture,
    PARTS | {Part.CODE_CHECK},
    ClassButtons,
    commands=_commands,
    switch=ModelSwitch,
)
