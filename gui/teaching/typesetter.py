"""A lesson's text as rich text: its figures, formulas and lists, in the chosen notation."""

import html
import re
from dataclasses import dataclass, field

from PySide6.QtGui import QGuiApplication

from engine.saved.contents import Scene
from engine.saved.lesson_text import BULLET, Piece, pieces, with_figures
from engine.saved.placeholders import Quantities
from engine.text.formula import MAX_EFFORT, typeset
from engine.text.theta import latex_in_theta, mentions_theta, prose_in_theta, speaks_of_the_model
from gui.state import Frame, Part
from gui.style.theme import Theme
from gui.tasks import view_of
from gui.teaching.formula_image import image_tag

SCENE_EFFORT = 3 * MAX_EFFORT  # for all of its formulas, so that they cannot hold up the window
LEAST_EFFORT, REFUSAL_EFFORT = 30, 300
MOST_PIECES = 200  # of prose and formulas, in one text
TOO_MANY = "The scene has too many formulas. Split it in two."
# A slide could not show more, and laying it out would hold up the window.
MOST_LETTERS, MOST_BLOCKS, MOST_COLUMNS, MOST_CELLS = 20_000, 100, 30, 600
TOO_LONG = "Only the start of it is shown. Split the scene in two."
_NEW_BLOCK = re.compile(r"\n\s*\n|\n(?=[-•] )")


@dataclass(frozen=True)
class Typesetter:
    """All of a lesson's text goes through `rich`."""

    figures: Quantities
    theme: Theme
    size: int  # in pixels
    room: int = 1000  # the width that a formula must fit
    density: float = 1  # of the formulas' pixels
    is_verbatim: bool = False
    in_theta: bool = False
    problems: dict[str, str] = field(default_factory=dict)  # of the texts and formulas met so far
    _efforts: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, scene: Scene, frame: Frame, size: int = 17) -> "Typesetter":
        step = frame.run.clamp(scene.stage.step if scene.stage else 0)
        # A scene with no plots speaks of the tasks in the rest of its lesson.
        stages = [] if scene.stage else frame.work.scene_stages
        has_theta = all(Part.NOTATION in view_of(stage.experiment).parts for stage in stages)
        is_about_model = bool(scene.stage) or any(
            map(speaks_of_the_model, [scene.title, *scene.texts])
        )
        return cls(
            Quantities(frame.run, step, frame.display),
            frame.theme,
            size,
            density=max(screen.devicePixelRatio() for screen in QGuiApplication.screens()),
            is_verbatim=scene.is_verbatim,
            in_theta=frame.notation.theta and has_theta and is_about_model,
        )

    def rich(self, text: str, colour: str = "text", is_bold: bool = False) -> str:
        """In one of the theme's colours. No text gives nothing."""
        style = f"font-size: {self.size}px; color: {self.theme.hex(colour)}"
        style += f"; font-weight: {600 if is_bold else 400}"
        found, blocks = self._blocks(text[:MOST_LETTERS], colour), []
        if len(text) > MOST_LETTERS or len(found) > MOST_BLOCKS:
            found, self.problems[text] = [*found[:MOST_BLOCKS], "…"], TOO_LONG
        for place, block in enumerate(found):
            spaced = f"style='{style}; margin-top: {self._gap if place else 0}px'"
            if bullet := not self.is_verbatim and BULLET.match(block):
                dot = f"<td width={self.size} style='color: {self.theme.hex('accent')}'>•</td>"
                item = f"<td>{block[bullet.end() :]}</td>"
                blocks.append(f"<table cellspacing=0 {spaced}><tr>{dot}{item}</tr></table>")
            elif block.startswith("<center>"):
                blocks.append(f"<div align=center {spaced}>{block.removeprefix('<center>')}</div>")
            else:
                blocks.append(f"<div {spaced}>{block}</div>")
        return "".join(blocks)

    def table(self, table: tuple[tuple[str, ...], ...], is_wide: bool) -> str:
        def line(cells: tuple[str, ...], is_header: bool) -> str:
            style = f"border-bottom: 1px solid {self.theme.hex('border')}"
            style += f"; padding: {self.size // 5}px {self.size // 2}px"
            if is_header:
                style += f"; background: {self.theme.hex('hover')}"
            texts = (self.rich(cell, is_bold=is_header) for cell in cells)
            return "".join(f"<td valign=middle style='{style}'>{text}</td>" for text in texts)

        shown = enumerate(self._start_of(table))
        rows = "".join(f"<tr>{line(cells, n == 0)}</tr>" for n, cells in shown)
        width = "width='100%'" if is_wide else ""
        return (
            rows
            and f"<table cellspacing=0 {width} style='margin-top: {self._gap}px'>{rows}</table>"
        )

    def _start_of(self, table: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
        width = min(MOST_COLUMNS, max([1, *map(len, table)]))
        start = tuple(cells[:width] for cells in table[: MOST_CELLS // width])
        if start == table:
            return table
        self.problems[" | ".join(start[0])] = TOO_LONG
        return *start, ("…",)

    def in_notation(self, prose: str) -> str:
        if self.in_theta and not mentions_theta(prose):
            return prose_in_theta(prose, self._has_one_weight)
        return prose

    @property
    def _gap(self) -> int:
        return self.size // 2

    @property
    def _has_one_weight(self) -> bool:
        return self.figures.run.model.size <= 2

    def _blocks(self, text: str, colour: str) -> list[str]:
        """Paragraphs, the items of a list, and formulas that stand alone."""
        in_theta, parts = self.in_theta and not mentions_theta(text), []
        for place, piece in enumerate([Piece(text)] if self.is_verbatim else pieces(text)):
            if piece.is_formula:
                image = self._formula(piece, colour, in_theta, place < MOST_PIECES)
                parts.append(f"\n\n<center>{image}\n\n" if piece.stands_alone else image)
            else:
                prose = self.figures.fill(piece.text)
                parts.append(html.escape(self.in_notation(prose) if in_theta else prose))
        blocks = (block.strip() for block in _NEW_BLOCK.split("".join(parts)))
        return [block.replace("\n", "<br>") for block in blocks if block]

    def _formula(self, piece: Piece, colour: str, in_theta: bool, is_allowed: bool) -> str:
        """One that cannot be typeset is shown as it was typed."""
        latex = with_figures(piece.text, self.figures)
        if in_theta:
            latex = latex_in_theta(latex, self._has_one_weight)
        has_time = latex in self._efforts or sum(self._efforts.values()) < SCENE_EFFORT
        formula = typeset(latex, piece.stands_alone) if has_time and is_allowed else TOO_MANY
        if isinstance(formula, str):
            if formula != TOO_MANY:
                self._efforts[latex] = REFUSAL_EFFORT
            typed = " ".join(piece.text.split())
            self.problems[typed] = formula
            return f"<span style='color: {self.theme.hex('bad')}'>{html.escape(typed)}</span>"
        self._efforts[latex] = max(formula.effort, LEAST_EFFORT)
        return image_tag(formula, self.size, self.theme.hex(colour), self.room, self.density)
