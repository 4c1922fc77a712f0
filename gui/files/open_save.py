"""Opening and saving, and asking before unsaved work is lost."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from engine.document import SUFFIX, Document, load, save
from engine.errors import InputError
from engine.saved.atomic_write import remove_abandoned_scratch
from engine.text import formula
from gui.background.progress_task import run_with_progress, wait_for
from gui.dialogs.messages import Choice, answer_to, ask_either, ask_to_save, complain, inform
from gui.state import Controller
from gui.state.command import Listing
from gui.state.workspace import Origin, document_of, moment_of
from gui.system import places

_ENDINGS = f"{SUFFIX} .csv .tsv .tab .txt .dat .data .json .arff .xlsx .xls .ods"
OPENS = f"Tables and experiments ({_ENDINGS.replace('.', '*.')});;All files (*)"
MOST_RECENT = 10
MOST_LISTED = 15
UNUSED = (
    "The table has columns that are not in use:\n\n{}\n\n"
    "If you keep them, Choose Columns will offer them again, and anyone who gets the file can "
    "read them."
)


def choose_where(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """A save dialog that adds the suffix of `name`, and asks before it overwrites."""
    dialog = QFileDialog(parent, title, _folder(), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    # A bare name gets the ending of the chosen kind, as in “PDF drawing (*.pdf)”.
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(Path(kind[:-1]).suffix))
    if not answer_to(dialog):
        return None
    chosen = Path(dialog.selectedFiles()[0])
    places.settings().setValue("folder", str(chosen.parent))
    # Windows' dialog may add the chosen kind's ending to that of another kind, as in view.pdf.png.
    typed = chosen.with_suffix("")
    if not typed.suffix or f"(*{typed.suffix.lower()})" not in kinds:
        return chosen
    question = f"“{typed.name}” exists already. Replace it?"
    return typed if not typed.exists() or ask_either(parent, question, "Replace", "Keep") else None


def tidy_last_folder() -> None:
    """If the app was killed in the middle of a save, this is where that was."""
    remove_abandoned_scratch(Path(_folder()))


def _folder() -> str:
    return str(places.settings().value("folder", str(Path.home())))


def _listed(names: Sequence[str]) -> str:
    lines = [f"•  {name[:80]}" for name in names[:MOST_LISTED]]
    if len(names) > MOST_LISTED:
        lines.append(f"… and {len(names) - MOST_LISTED:,} more")
    return "\n".join(lines)


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


class Files:
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        open_table: Callable[[Path], bool],
        decide_what_if: Callable[[], bool],
    ) -> None:
        self._parent, self._controller = parent, controller
        self._open_table, self._decide_what_if = open_table, decide_what_if

    def choose_and_open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._parent, "Open", _folder(), OPENS)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        path = path.absolute()
        if path.suffix.lower() != SUFFIX:
            if self._open_table(path):
                self._remember(path)
            return
        stamp, document = _stamp(path), run_with_progress("Opening…", lambda _: load(path))
        if document.scenes:
            wait_for(formula.warm_up)
        if not self.may_discard():
            return
        if _stamp(path) != stamp:  # the answer was to save, and to this very file
            self.open(path)
        else:
            self.show(document, Origin(path.stem, path=path, stamp=stamp))
            self._remember(path)

    def show(self, document: Document, origin: Origin) -> None:
        moment = moment_of(document, origin)
        origin.saved = moment.work
        origin.keeps_unused = dict.fromkeys(document.unused_columns(), True)
        self._controller.load(f"Open {origin.name}", moment)
        if document.passed_over:
            keys = _listed(document.passed_over)
            text = f"The app has passed over these unknown keys in the file:\n\n{keys}"
            inform(self._parent, text)
        if document.scenes and document.scene is None:
            self._controller.notices.tell("This file holds a lesson.", "See Teach > Go to Scene.")

    def save(self) -> bool:
        origin = self._controller.work.origin
        if origin.path is None:
            return self.save_as()
        if _stamp(origin.path) not in (origin.stamp, None):
            return self.save_as(f"“{origin.path.name}” was changed elsewhere. Save as")
        return self._write(origin.path)

    def save_as(self, title: str = "Save") -> bool:
        name = Path(self._controller.work.name.replace("/", " ")).stem + SUFFIX
        path = choose_where(self._parent, title, name, f"Experiments and lessons (*{SUFFIX})")
        # Any other ending would be opened as a table, and may be the very table that was read.
        if path and path.suffix.lower() != SUFFIX:
            path = path.with_name(path.name + SUFFIX)
            if path.exists():
                raise InputError(f"“{path.name}” exists already. Choose it by name to replace it.")
        return path is not None and self._write(path)

    def may_discard(self, others: Sequence[str] = ()) -> bool:
        work = self._controller.work
        if not work.is_unsaved:
            return True
        answer = ask_to_save(self._parent, work.name, others)
        if answer == Choice.NoToAll:
            self._controller.set_aside.clear()
            answer = Choice.Discard
        if answer == Choice.Discard:
            work.origin.discarded = work
        try:
            return answer == Choice.Discard or (answer == Choice.Save and self.save())
        except InputError as error:
            complain(self._parent, str(error))
            return False

    def may_close(self) -> bool:
        """Work that an example or a lesson pushed aside is brought back and asked about too."""
        controller = self._controller
        controller.end_gesture()
        while self.may_discard([aside.work.name for aside in controller.set_aside.values()]):
            if not controller.set_aside:
                return True
            controller.bring_back(next(iter(controller.set_aside.values())))
        return False

    @property
    def recent(self) -> list[Path]:
        names = places.settings().value("recent", [], list)
        if not isinstance(names, list):
            return []
        return [Path(name) for name in names if isinstance(name, str)]

    def set_aside(self) -> Listing:
        controller = self._controller
        waiting = enumerate(controller.set_aside.values(), 1)
        return {f"{n}. {m.work.name}": partial(controller.bring_back, m) for n, m in waiting}

    def _write(self, path: Path) -> bool:
        if not self._decide_what_if():
            return False
        moment = self._controller.moment
        origin, document = moment.work.origin, wait_for(partial(document_of, moment, path.stem))
        keeps = dict(origin.keeps_unused) if path == origin.path else {}
        unasked = {t: names for t, names in document.unused_columns().items() if t not in keeps}
        if unasked:
            names = _listed([name for names in unasked.values() for name in names])
            answer = ask_either(self._parent, UNUSED.format(names), "Keep Them", "Leave Them Out")
            if answer is None:
                return False
            keeps |= dict.fromkeys(unasked, answer)
        document = document.without_tables(lambda table: not keeps.get(table, True))
        places.settings().setValue("folder", str(path.parent))
        run_with_progress("Saving…", lambda _: save(document, path), cancellable=False)
        origin.name, origin.path, origin.stamp = path.stem, path, _stamp(path)
        origin.saved, origin.keeps_unused = moment.work, keeps
        self._remember(path)
        self._controller.note_saved()
        return True

    def _remember(self, path: Path) -> None:
        recent = [path, *(other for other in self.recent if other != path)][:MOST_RECENT]
        settings = places.settings()  # each one writes the file as it goes
        settings.setValue("recent", [str(each) for each in recent])
        settings.setValue("folder", str(path.parent))
