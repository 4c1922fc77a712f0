"""A network in the window: Classification's third model."""

from dataclasses import replace

import numpy as np

from engine.tasks.network.edits import grown
from gui.state import Command, Controller, Editing, Part
from gui.tasks import classification
from gui.tasks.network.card import NetworkCard
from gui.tasks.network.picture import network_picture
from gui.tasks.view import new_start

NEEDLESS = {Part.BEST_FIT, Part.THREE_RATES, Part.NOTATION, Part.CODE_CHECK}


def _commands(controller: Controller, editing: Editing) -> dict[str, list[Command]]:
    def grow() -> None:
        editing.restart("More units", hidden=grown(controller.experiment.hidden))

    def use_adam() -> None:
        editing.restart("Use Adam", method="adam", auto_alpha=True)

    def start_at_zero() -> None:
        model = controller.frame.run.model
        editing.set_start(model.start_at(np.zeros(model.size)))

    run = [
        new_start(editing),
        Command("zero_start", "Start with Every Weight at 0", start_at_zero),
        Command("grow_network", "Give the Network More Units", grow),
        Command("use_adam", "Train the Network with Adam", use_adam),
    ]
    shared = classification.VIEW.commands(controller, editing)
    return shared | {"run": [*shared["run"], *run]}


VIEW = replace(
    classification.VIEW,
    picture=network_picture,
    parts=(classification.VIEW.parts - NEEDLESS) | {Part.DIAGRAM},
    commands=_commands,
    cards={**classification.VIEW.cards, Part.COST: NetworkCard},
)
