"""Where lines of arithmetic go: in aligned columns, as large and as fully as the room allows."""

from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QRectF

from engine.worked_step.lines import Line
from engine.worked_step.markup import flattened
from gui.style.typesetting import Formula, typeset

# In font sizes.
GAP, GUTTER, MOST_SPARE = 0.35, 1.3, 3.0  # between columns, between twins, and added to either
LEADING, MOST_LEADING = 0.18, 1.5
RESULT = 4.6  # is kept for a result, so that the columns stay still as its digits come and go
FULL = 0.97  # of the width: the rest is in hand for longer numbers
LABEL = 0.84  # of the size of the arithmetic
TALL, AIR = 17, 1.2  # font sizes: a step that is set in pairs if it can be; room between its lines
MANY_LINES = 10
SMALL = 12  # pixels
READABLE, LARGEST = 0.87, 1.7  # of the usual size


class Form(NamedTuple):
    """A way to set the lines. A plainer one is taken only if it is larger by more than it loses."""

    merit: float
    has_labels: bool = True
    is_aligned: bool = False  # the numbers have a column, and do not just follow their formulas
    is_paired: bool = False  # twins stand side by side
    is_brief: bool = False  # only the formulas that are needed
    is_terse: bool = False  # a twin gives just its result
    is_flat: bool = False  # fractions are written with a slash


FORMS = (
    Form(1, is_aligned=True),
    Form(0.93),
    Form(0.86, is_paired=True),
    Form(0.8, has_labels=False),
    Form(0.78, has_labels=False, is_paired=True),
    Form(0.75, is_paired=True, is_terse=True),
    Form(0.72, has_labels=False, is_paired=True, is_terse=True),
    Form(0.7, is_brief=True),
    Form(0.66, has_labels=False, is_brief=True),
    Form(0.64, has_labels=False, is_paired=True, is_brief=True),
    Form(0.56, is_flat=True),
    Form(0.45, has_labels=False, is_paired=True, is_brief=True, is_flat=True),
)


class Cells(NamedTuple):
    label: Formula
    name: Formula
    formula: Formula
    numbers: Formula
    result: Formula


class Placed(NamedTuple):
    formula: Formula
    x: float
    y: float  # of the baseline
    colour: str
    is_live: bool  # it changes from step to step

    @property
    def rect(self) -> QRectF:
        return self.formula.rect.translated(self.x, self.y)


@dataclass
class Columns:
    """The widths that one stack of lines needs."""

    name: float = 0
    formula: float = 0  # up to the numbers, where these are aligned
    middle: float = 0  # up to the results
    result: float = 0
    rest: float = 0  # of a line with no result, after its name

    @property
    def width(self) -> float:
        return self.name + max(self.middle + self.result, self.rest)


@dataclass
class Layout:
    """Its columns only ever widen, so that they keep still while the numbers change."""

    form: Form
    size: int
    sides: tuple[Columns, Columns] = field(default_factory=lambda: (Columns(), Columns()))
    width: float = 0
    height: float = 0

    def measure(self, lines: list[Line]) -> "Layout":
        self._rows: list[list[tuple[Line, Cells]]] = []
        for line in lines:
            is_beside = self.form.is_paired and line.is_twin
            if not is_beside:
                self._rows.append([])
            self._rows[-1].append((line, self._cells(line, is_beside)))
        gap, remarks = GAP * self.size, 0.0
        labels = max(row[0][1].label.width for row in self._rows)
        self._indent = labels + 2 * gap if labels else 0
        for row in self._rows:
            for side, (line, cells) in zip(self.sides, row, strict=False):
                side.name = max(side.name, cells.name.width + gap)
                if line.numbers and self.form.is_aligned:
                    side.formula = max(side.formula, cells.formula.width + gap)
        for row in self._rows:
            for side, (line, cells) in zip(self.sides, row, strict=False):
                if line.result:
                    end = self._numbers_at(side, cells) + cells.numbers.width + gap
                    side.middle = max(
                        side.middle, end if line.numbers else cells.formula.width + gap
                    )
                    side.result = max(side.result, cells.result.width, RESULT * self.size)
                elif line.name:
                    side.rest = max(side.rest, cells.formula.width)
                else:
                    remarks = max(remarks, cells.formula.width)
        left, right = (side.width for side in self.sides)
        self.width = self._indent + max(
            remarks, left + right + (GUTTER * self.size if right else 0)
        )
        self._reaches = [
            (max(c.above for _, cs in row for c in cs), max(c.below for _, cs in row for c in cs))
            for row in self._rows
        ]
        self.height = sum(map(sum, self._reaches)) + len(self._rows) * LEADING * self.size
        return self

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width and self.height <= height

    def place(self, width: float, height: float) -> list[tuple[Line, list[Placed]]]:
        """Each line's label, name, formula, numbers and result."""
        spare = min((width - self.width) / 4, MOST_SPARE * self.size)
        leading = (height - self.height) / len(self._rows) + LEADING * self.size
        leading, top, placed = min(leading, MOST_LEADING * self.size), 0.0, []
        for row, (above, below) in zip(self._rows, self._reaches, strict=True):
            left, y = self._indent, round(top + leading / 2 + above)
            for side, (line, cells) in zip(self.sides, row, strict=False):
                start = left + side.name
                numbers = start + self._numbers_at(side, cells)
                if self.form.is_aligned:
                    numbers += spare
                result = start + side.middle + (2 * spare if self.form.is_aligned else spare)
                is_equation = bool(line.result)
                parts = [
                    Placed(cells.label, 0, y, "muted", False),
                    Placed(
                        cells.name, start - GAP * self.size - cells.name.width, y, "text", False
                    ),
                    Placed(cells.formula, start if line.name else left, y, "text", not is_equation),
                    Placed(cells.numbers, numbers, y, "text", True),
                    Placed(cells.result, result, y, "model" if line.is_update else "text", True),
                ]
                placed.append((line, parts))
                left += side.width + GUTTER * self.size + 2 * spare
            top += above + below + leading
        return placed

    def _numbers_at(self, side: Columns, cells: Cells) -> float:
        own = cells.formula.width + GAP * self.size if cells.formula.width else 0
        return max(side.formula, own)

    def _cells(self, line: Line, is_beside: bool) -> Cells:
        form, size = self.form, self.size
        label, formula = line.label if form.has_labels and not is_beside else "", line.formula
        numbers = line.numbers and f"= {line.numbers}"
        if form.is_terse and is_beside and line.result:
            formula = numbers = ""
        elif (form.is_brief or is_beside) and line.numbers and not line.needs_formula:
            formula = ""
        elif line.name and formula:
            formula = f"= {formula}"
        elif not (form.has_labels or line.result):
            formula = f"{line.label}:  {formula}" if line.label else formula
        texts = [line.name, formula, numbers]
        name, formula, numbers = map(flattened, texts) if form.is_flat else texts
        return Cells(
            typeset(label, round(LABEL * size)),
            typeset(name, size),
            typeset(formula, size),
            typeset(numbers, size),
            typeset(line.result and f"= {line.result}", size, line.is_update),
        )


def _forms_for(lines: list[Line]) -> list[Form]:
    """Only a long step leaves out a twin's workings."""
    return [form for form in FORMS if len(lines) >= MANY_LINES or not form.is_terse]


def best_layout(lines: list[Line], width: float, height: float, usual: int) -> Layout:
    def estimate(form: Form) -> float:
        trial = Layout(form, usual).measure(lines)
        return usual * min(FULL * width / trial.width, height / trial.height)

    def worth(form: Form, size: float) -> float:
        return form.merit * min(size, max(SMALL, READABLE * usual)) ** 3

    def largest(form: Form) -> int:
        most = LARGEST if any(line.name for line in lines) else 1  # mere words do not grow
        return max(1, int(min(sizes[form] + 1, most * usual)))

    def fitted(form: Form) -> Layout:
        """Text does not scale exactly, as its parts stand on whole pixels."""
        for size in range(largest(form), 0, -1):
            layout = Layout(form, size).measure(lines)
            if layout.fits(FULL * width, height):
                break
        return layout

    sizes = {form: estimate(form) for form in _forms_for(lines)}
    likeliest, *rivals = sorted(sizes, key=lambda form: -worth(form, sizes[form]))[:5]
    best = fitted(likeliest)
    for form in rivals:  # each new size is slow to set, so only a form that could win is tried
        if worth(form, largest(form)) > worth(best.form, best.size):
            best = max(best, fitted(form), key=lambda layout: worth(layout.form, layout.size))
    return best


def height_wanted(lines: list[Line], width: float, size: int) -> float:
    """For a form that leaves nothing out and fits this width: a low one, if there is one."""
    whole = [form for form in FORMS if not (form.is_brief or form.is_terse or form.is_flat)]
    layouts = [Layout(form, size).measure(lines) for form in whole]
    low = (each for each in layouts if each.width <= FULL * width and each.height < TALL * size)
    return next(low, layouts[0]).height + AIR * size
