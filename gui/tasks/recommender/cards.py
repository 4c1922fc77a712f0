"""The recommender's two cards, and the editing of the table."""

from collections.abc import Callable

from engine.errors import InputError
from engine.tables.values.cells import is_missing
from engine.tasks.recommender import TASK
from engine.tasks.recommender.model import MAX_FACTORS
from engine.tasks.recommender.ratings import Cell, Ratings
from engine.text.numbers import counted, parse, show
from gui.state import Frame
from gui.tasks.recommender.ratings_plot import RatingsPlot
from gui.tasks.recommender.sheet import HEADER
from gui.tasks.recommender.taste_map import MOST_DOTS, TasteMap
from gui.tasks.view import TaskCard
from gui.widgets import ActionButton, Button, Chooser, Field, Text, group, label, reveal, row

SHARES = (0.1, 0.2, 0.3, 0.5)


class RatingsCard(TaskCard):
    title, hint = "Ratings", "click a cell and type a rating; outlined numbers are predicted"
    plot_type = RatingsPlot
    plot: RatingsPlot

    def build(self) -> None:
        self.plot.selected.connect(lambda cell: self.controller.view.show(cell=tuple(cell)))
        self.plot.typing_began.connect(self._begin_typing)
        self.plot.removed.connect(self._remove)
        self._field, self._typed_in = Field("cell", "Rating or name"), Cell(0, 0)
        self._doubted: tuple[Cell, float] | None = None
        self._field.setParent(self)  # not the plot, which would take its Enter for another
        self._field.hide()
        self._field.read = str
        self._field.entered.connect(self._enter)
        self._field.closed.connect(self._end_typing)
        self.plot.scrolled.connect(self._end_typing)

        self._note, self._share = Text(), Chooser("held_out", "Hold out: ")
        self._share.chosen.connect(self._hold_out)
        names = "skipped", "add_film", "add_person"
        self._links = {name: ActionButton(self.commands[name], "link") for name in names}
        self._controls = group(row(self._note, *self._links.values(), self._share))
        self.footer.addWidget(self._controls)

    def show_frame(self, frame: Frame) -> None:
        if (
            frame.loads != self.plot.frame.loads
            or frame.experiment.data is not self.plot.frame.experiment.data
        ):
            self._drop_typing()
        super().show_frame(frame)
        data, work = frame.experiment.data, frame.work
        self._note.setText(
            work.shown_example.note if work.shown_example else TASK.data.summary(data)
        )
        skipped = work.selection.skipped if work.selection else 0
        self._links["skipped"].setText(f"{counted(skipped, 'row')} skipped")
        reveal(self._links["skipped"], skipped)
        self._links["add_person"].setText("Add person" if data.you is not None else "Add “You”")
        shares: dict[object, str] = {0: "none"} | {share: f"{share:.0%}" for share in SHARES}
        if data.unseen_count:
            shares[None] = counted(data.unseen_count, "rating")
        self._share.offer(shares, None if data.unseen_count else 0)
        reveal(self._controls, not frame.is_bare)

    def _hold_out(self, share: float | None) -> None:
        if share is not None:
            seed = self.controller.experiment.seed
            self._edit(
                "Hold out ratings", lambda data: TASK.data.with_share_held_out(data, share, seed)
            )

    def _begin_typing(self, cell: Cell, letter: str) -> None:
        if HEADER not in cell:
            self.plot.scroll_to(self.plot.sheet.corner_showing(cell))
        sheet, self._typed_in = self.plot.sheet, cell
        self._field.show_value(_text_of(sheet.data, cell))
        rect = sheet.rect(cell).translated(*self.plot.origin).toRect()
        self._field.setGeometry(rect.translated(self.plot.pos()))
        self._field.raise_()
        self._field.show()
        self._field.setFocus()
        self._field.selectAll()
        if letter:
            self._field.insert(letter)
            self._field.setModified(True)

    def _end_typing(self) -> None:
        if self._field.isVisible():
            if self.window().focusWidget() in (self._field, self.window()):
                self.plot.setFocus()
            self._field.hide()

    def _drop_typing(self) -> None:
        """The table has changed under the field, so its cell may be another by now."""
        self._field.setModified(False)
        self._end_typing()

    def _enter(self, text: str) -> None:
        item, person = cell = self._typed_in
        if person == HEADER:
            self._edit("Rename", lambda data: data.with_item_named(item, text))
        elif item == HEADER:
            self._edit("Rename", lambda data: data.with_person_named(person, text))
        else:
            self._edit("Rate", lambda data: self._rated(data, cell, text))

    def _rated(self, data: Ratings, cell: Cell, text: str) -> Ratings:
        """A rating off the scale is most likely a slip, so it counts only the second time."""
        doubted, self._doubted = self._doubted, None
        if is_missing(text):
            return data.rated(cell, None)
        rating, (low, high) = parse(text), data.scale
        rated = data.rated(cell, rating)
        if not low <= rating <= high and doubted != (cell, rating):
            self._doubted = cell, rating
            raise InputError(
                f"These ratings go from {show(low)} to {show(high)}. "
                f"If you mean {show(rating)}, type it once more."
            )
        return rated

    def _remove(self, cell: Cell) -> None:
        if cell.person == HEADER:
            self._edit("Remove film", lambda data: data.without_item(cell.item))
        elif cell.item == HEADER:
            self._edit("Remove person", lambda data: data.without_person(cell.person))
        else:
            self._edit("Remove rating", lambda data: data.rated(cell, None))

    def _edit(self, text: str, change: Callable[[Ratings], Ratings]) -> None:
        """A large table's picture may trail an edit; a click on rows that are gone is dropped."""
        shown, data = self.plot.reading.data, self.controller.experiment.data
        if isinstance(data, Ratings) and (shown.items, shown.people) == (data.items, data.people):
            self.editing.edit_data(text, change)


def _text_of(data: Ratings, cell: Cell) -> str:
    if HEADER in cell:
        return data.items[cell.item] if cell.person == HEADER else data.people[cell.person]
    place = data.find(cell)
    return "" if place is None else show(data.records["value"][place], 15)


class MapCard(TaskCard):
    title, hint = "Taste map", "click a person or a film"
    plot_type = TasteMap
    plot: TasteMap

    def build(self) -> None:
        self.plot.selected.connect(lambda cell: self.controller.view.show(cell=tuple(cell)))
        fit = Button("Fit view", "link", self.plot.fit)
        self.plot.reframed.connect(lambda: reveal(fit, self.plot.is_moved))
        self.header.addWidget(fit)
        self._penalty, self._factors = Field("lambda", "Penalty", 5), Chooser("factors")
        self._penalty.entered.connect(lambda value: self.editing.configure("Set λ", penalty=value))
        self._penalty.refused.connect(self.controller.notices.refuse)
        self._factors.chosen.connect(
            lambda count: self.editing.restart("Set factors", factors=count)
        )
        self._key = Text(at_right=True)
        new_start = ActionButton(self.commands["new_start"], "link")
        self._controls = group(row(label("λ", "symbol"), self._penalty, self._factors, new_start))
        self.footer.addWidget(self._controls)
        self.footer.addWidget(self._key)

    def show_frame(self, frame: Frame) -> None:
        super().show_frame(frame)
        experiment, data = frame.experiment, self.plot.reading.data
        self._penalty.show_value(show(experiment.penalty))
        counts = range(1, MAX_FACTORS + 1)
        self._factors.offer({n: counted(n, "factor") for n in counts}, experiment.factors)
        key = "Dots are films; lines are the paths so far"
        if max(len(data.items), len(data.people)) > MOST_DOTS:
            key = "A sample of the films (dots) and people"
        if experiment.factors > 2:
            key = f"The first 2 of {experiment.factors} factors"
        self._key.setText(key)
        reveal(self._controls, not frame.is_bare)
