"""The reward of each episode. Dragging on it goes through the run."""

from collections.abc import Hashable, Iterator

import numpy as np
from PySide6.QtCore import Qt, Signal

from engine.arrays import Array
from engine.geometry.box import Box, round_step
from engine.tasks.gridworld.model import RECENT, QLearning
from engine.text.numbers import counted
from engine.trajectory import Trajectory
from gui.drawing.labels import Caption, Notice, tag_near_end
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import Grip, PointerPlot
from gui.drawing.shapes import DASHED, Curve, Segments, Shape
from gui.drawing.ticks import Scale
from gui.state import Frame, Part
from gui.tasks.gridworld.board import learner_of

MOST_POINTS = 250  # across the whole axis: of more episodes, evenly spaced ones are drawn


def rewards_of(run: Trajectory, step: int) -> Array:
    assert isinstance(run.model, QLearning)
    return run.model.journal.rewards_by(step)


class RewardCurve(PointerPlot):
    scrubbed = Signal(object)
    zooms = False
    object_name, accessible_name = "reward_curve", "Reward per episode"

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.setCursor(Qt.CursorShape.SizeHorCursor)

    def scales(self) -> tuple[Scale, Scale]:
        is_low = self.height() < 160 * self.frame.theme.scale  # and the card's title says it too
        return Scale("" if is_low else "episode", "count"), Scale("reward")

    def subject(self) -> Hashable:
        return self.frame.loads, len(self.frame.ghosts)

    def needs_reframing(self) -> bool:
        return self.default_box() != self.view.box

    def describe(self) -> str:
        return f"{counted(len(rewards_of(self.frame.run, self.frame.step)), 'episode')} so far."

    @property
    def _seen(self) -> list[Array]:
        frame = self.frame
        ghosts = (rewards_of(g.run, max(g.step, g.reached)) for g in frame.ghosts)
        return [rewards_of(frame.run, max(frame.step, frame.reached)), *ghosts]

    @property
    def _width(self) -> int:
        return int(round_step(max(10, *map(len, self._seen))))

    @property
    def _best(self) -> list[float]:
        learner = learner_of(self.frame)
        return [learner.best_worth] if learner.can_learn and self.frame.shows(Part.MINIMUM) else []

    def default_box(self) -> Box:
        """Its sides are round numbers, so the axes stay put for most of a run."""
        seen, width = self._seen, self._width
        heights = np.concatenate([[0], self._best, *seen])
        unit = round_step((np.ptp(heights) or 1) / 10)
        low, high = unit * np.floor(heights.min() / unit), unit * np.ceil(heights.max() / unit)
        high = high if high > low else low + 1
        room = 0.1 * (high - low)
        return Box(-0.015 * width, 1.03 * width, float(low - room), float(high + room))

    def _points(self, rewards: Array) -> tuple[Array, Array]:
        """Single episodes, and the mean of the last ones up to each."""
        stride = -(-self._width // MOST_POINTS)
        ends = np.append(np.arange(1, len(rewards), stride), len(rewards))[: len(rewards)]
        recent = ends[:, None] - 1 - np.arange(RECENT)
        means = (rewards[recent.clip(0)] * (recent >= 0)).sum(axis=1) / ends.clip(max=RECENT)
        return np.column_stack([ends, rewards[ends - 1]]), np.column_stack([ends, means])

    def marks(self) -> Iterator[Shape]:
        frame, box = self.frame, self.view.box
        if not frame.run.model.can_learn:
            return
        singles, means = self._points(rewards_of(frame.run, frame.step))
        dot = Marker("outline", 2.6)
        yield Dots("episodes", singles, dot)
        for best in self._best:
            yield Curve("best", np.array([(box.left, best), (box.right, best)]), "best", 2, DASHED)
            yield Caption("best key", "best possible on average", "best", "small", True, "dashes")
        yield Caption("key", "one episode", "muted", "small", key=dot)
        yield Caption("mean", f"mean of {RECENT}", "model", "small", True, Marker("model", 5))
        for ghost in frame.ghosts:
            text = f"{ghost.tag}: {ghost.label}"
            yield Caption("ghost key", text, ghost.colour, "small", True, Marker(ghost.colour, 5))
            if len(trail := self._points(rewards_of(ghost.run, ghost.step))[1]):
                yield Curve("ghost", trail, ghost.colour, 2)
                yield tag_near_end(ghost, trail)
        if not len(means):
            if frame.step:
                yield Notice("empty", "No episode has ended yet")
            return
        now = means[-1, 0]
        yield Segments("playhead", np.array([[(now, box.bottom), (now, box.top)]]), "text", 1.3)
        yield Curve("curve", means, "model", 2.4)
        yield Dots("now", means[-1], Marker("model", 7))

    def grip(self, pixel: Array) -> Grip:
        return Grip(drag=self._scrub, at_once=True)

    def _scrub(self, pixel: Array) -> None:
        episode = round(float(self.view.to_plane(pixel.clip(0, self.view.size))[0]))
        self.scrubbed.emit(learner_of(self.frame).journal.end_of(episode))
