"""Q-learning in a grid world. A step is one move, and the run keeps the moves rather than Q."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ...arrays import Array
from ...errors import require
from ...text.notation import Notation
from ...text.numbers import counted, show
from ...training.model import Model, Remark
from ...training.setup import Settings, Setup
from ...training.stepper import Ending, Stepper
from .agent import Agent, Move
from .journal import Journal
from .rules import ACTIONS, best_moves, rules_of, strays
from .world import MAX_REWARD, World

CLOSE = 0.01  # the share of the exact value that converged arrows may lose
ROUGHLY = 0.25  # the share by which slips may keep a learnt value off the exact one
RECENT = 10  # episodes in the mean reward


@dataclass(frozen=True)
class GridSettings(Settings):
    gamma: float = 0.9
    slip: float = 0.0
    step_reward: float = 0.0
    explore: float = 0.2
    optimistic: bool = True  # Q starts at the largest exit's reward, or else at 0

    def __post_init__(self) -> None:
        require(0 <= self.gamma <= 1, "The discount γ must be from 0 to 1.")
        require(0 <= self.slip <= 1, "The chance of a slip must be from 0 to 1.")
        require(0 <= self.explore <= 1, "The chance ε of exploring must be from 0 to 1.")
        fits = abs(self.step_reward) <= MAX_REWARD
        require(fits, f"The step’s reward must be between ±{MAX_REWARD:,.0f}.")


class QLearning(Model, Stepper):
    """A state is the `Move` that led to it. J is ½ error² of that move."""

    data: World
    limit = 200_000
    steps_per_round = 1000  # the arrows are checked this often
    largest_alpha = 1.0
    when_empty = Remark("no exit", "No exit yet.", "Choose Exit and click a cell to paint one.")

    def __init__(self, experiment: Setup) -> None:
        super().__init__(experiment)
        assert isinstance(experiment.settings, GridSettings)
        require(experiment.alpha <= 1, "In Q-learning, α is a share of the error: at most 1.")
        require(experiment.scaling == "none", "A grid world has nothing to scale.")
        self.settings = own = experiment.settings
        self.rules = rules = rules_of(self.data, own.gamma, own.slip, own.step_reward)
        self.can_learn = rules.has_way_out and not rules.pays_for_ever
        self.first_q = max(self.data.exits.values(), default=0.0) if own.optimistic else 0.0
        q = [[self.first_q] * len(ACTIONS) for _ in self.data.cells]
        agent = Agent(rules, experiment.alpha, own.explore, experiment.seed, q, self.data.start)
        self.journal = journal = Journal(agent)
        self.q_after = lru_cache(maxsize=4)(lambda moves: np.array(journal.agent_after(moves).q))

    def label(self) -> list[str]:
        own, usual = self.settings, GridSettings()
        rates = {"α": self.experiment.alpha, "γ": own.gamma, "ε": own.explore}
        words = [f"{symbol} = {show(value, 3)}" for symbol, value in rates.items()]
        others = {
            f"slip {show(own.slip, 3)}": own.slip,
            f"R = {show(own.step_reward, 3)}": own.step_reward,
            "Q from 0": own.optimistic != usual.optimistic,
            f"seed {self.experiment.seed}": self.experiment.seed,
        }
        return words + [text for text, is_unusual in others.items() if is_unusual]

    def default_start(self) -> Array:
        start = self.data.start
        return np.array(Move(0, start, 0, False, False, start, 0, 0, 0), dtype=float)

    def move_of(self, state: Array) -> Move:
        number, cell, action, explored, slipped, landed = state[:6].astype(int).tolist()
        return Move(
            number, cell, action, bool(explored), bool(slipped), landed, *state[6:].tolist()
        )

    def cost(self, thetas: Array) -> Array:
        move, own = Move(*np.moveaxis(thetas, -1, 0)), self.settings
        error = own.step_reward + own.gamma * move.ahead - move.old
        return np.where(move.number > 0, np.square(error) / 2, 0.0)

    def adopt(self, other: Model, thetas: Array) -> None:
        return None

    def first(self) -> Array:
        return self.start

    def advance(self, state: Array, step: int, count: int) -> Array:
        return np.array(self.journal.record(step, count), dtype=float)

    def costs(self, states: Array) -> Array:
        return self.cost(states)

    def verdict(self, states: Array, costs: Array, since: int) -> Ending | None:
        gap = self.steps_per_round
        checks = range(max(2 * gap, -(-since // gap) * gap), len(states), gap)
        passed = (k for k in checks if self._is_close(k) and self._is_close(k - gap))
        return next((Ending(k, "converged") for k in passed), None)

    def _is_close(self, moves: int) -> bool:
        return bool(self.best_worth - self.arrows_worth(moves) <= CLOSE * abs(self.best_worth))

    def _has_learnt_the_start(self, moves: int) -> bool:
        learnt = self.q_after(moves)[self.data.start].max()
        return bool(abs(learnt - self.best_worth) <= ROUGHLY * abs(self.best_worth))

    # What the learner amounts to after so many moves.

    @property
    def best_worth(self) -> float:
        return float(self.rules.exact.values[self.data.start])

    def arrows_worth(self, moves: int) -> float:
        """Of following the arrows from the start."""
        return float(self.rules.worth_of(best_moves(self.q_after(moves)))[self.data.start])

    def differing(self, moves: int) -> list[int]:
        """The cells in reach where the learner may pick a move that is not a best one."""
        is_wrong = strays(best_moves(self.q_after(moves)), self.rules.exact.arrows)
        return [at for at in self.rules.visited if is_wrong[at]]

    def mean_reward(self, moves: int) -> float | None:
        recent = self.journal.rewards_by(moves)[-RECENT:]
        return float(recent.mean()) if len(recent) else None

    def grid_of(self, values: Array) -> list[list[float | None]]:
        """V, row by row. An exit is worth its reward, and a wall has no value."""
        world = self.data
        cells = [
            None if cell == "wall" or np.isnan(value) else world.exits.get(at, value)
            for at, (cell, value) in enumerate(zip(world.cells, values.tolist(), strict=True))
        ]
        return [cells[first : first + world.width] for first in range(0, len(cells), world.width)]

    def lesson_figures(self, theta: Array, cell: tuple[int, int] | None) -> dict[str, float]:
        move = self.move_of(theta)
        updated = float(self.q_after(move.number)[move.cell, move.action])
        return {"start_value": self.best_worth} | ({"q": updated} if move.number else {})

    def facts(self, theta: Array) -> dict[str, Any]:
        moves = self.move_of(theta).number
        return {
            "values": self.grid_of(self.q_after(moves).max(axis=1)),
            "episodes": len(self.journal.rewards_by(moves)),
            "mean_reward": self.mean_reward(moves),
        }

    # In words.

    def names(self, notation: Notation) -> list[str]:
        return [*Move._fields]

    def oddity(self) -> Remark | None:
        if not self.data.exits:
            return self.when_empty
        if not self.rules.has_way_out:
            detail = "Walls shut the start in: erase one, or paint an exit on this side."
            return Remark("no way out", "No exit can be reached.", detail, "warning")
        if self.rules.pays_for_ever:
            detail = "With γ = 1, a walk that is paid for every move has no limit: lower γ or R."
            return Remark("no finite values", "No finite values.", detail, "warning")
        return None

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark:
        if step == 0:
            detail = f"Every Q starts at {show(self.first_q)}. Press Run to watch it learn."
            return Remark("ready", "Ready.", detail)
        if is_over:
            detail = "From the start, its arrows are worth within 1% of the best."
            if self.differing(step):
                detail += " Those that differ matter little."
            return Remark("converged", f"Converged after {counted(step, 'move')}.", detail, "good")
        wrong, count = len(self.differing(step)), len(self.rules.visited)
        detail = f"Arrows that still differ from the exact answer: {wrong} of {count}."
        return Remark("learning", "Learning.", detail if wrong else "Every arrow is a best move.")

    def closing_remark(self, theta: Array, ending: Ending) -> Remark | None:
        if ending.status == "converged" or ending.step < self.limit:
            return None
        if self.first_q < 0:
            detail = "Never leaving may be worth more than any exit: let Q start at 0."
        elif self.settings.slip and self._has_learnt_the_start(ending.step):
            worth, best = show(self.arrows_worth(ending.step), 3), show(self.best_worth, 3)
            detail = (
                f"Its arrows are worth {worth}, and the best {best}. "
                "Slips keep flipping close choices: lower α a little, and raise ε."
            )
        elif self.settings.optimistic:
            detail = "A larger α learns faster; a larger ε tries more."
        else:
            detail = "From Q = 0, the first prize that it finds can hide a better one: raise ε."
        headline = f"Not settled after {counted(ending.step, 'move')}."
        return Remark("unfinished", headline, detail, "warning")
