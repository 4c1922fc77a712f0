"""From a sheet of cells to a table of columns."""

from dataclasses import replace

from ..dataset import MAX_ROWS
from ..errors import check_limit
from ..progress import Progress
from .column import Column
from .column_reader import ColumnReader
from .hints import NO_HEADER, Ambiguous, Hints, Note
from .layout import asides
from .layout.block import Layout, find_layout, turned
from .sheet import MAX_COLUMNS, Chunk, Grid, Sheet
from .table import Body, Reading, Table
from .values.cells import Reason, quoted


def table_of(original: Sheet, progress: Progress, hints: Hints) -> Table | None:
    """None where the sheet holds no numbers."""
    hints = hints.for_sheet(original.name)
    may_turn = hints.may_turn and original.header is None
    sheet = (turned(original) if may_turn else None) or original
    layout = find_layout(sheet, sheet.header if hints.header is None else hints.header)
    if not layout:
        return None
    check_limit(len(layout.names), MAX_COLUMNS, "columns")
    body, columns, set_aside = _read_rows(sheet, layout, progress, hints)
    if all(column.kind == "text" for column in columns):
        return None

    guessed = asides.totals(body, columns)
    if second := asides.second_table(body, columns):
        guessed |= dict.fromkeys(range(second[0], len(body)), second[1])
    notes = _notes(sheet, layout, is_turned=sheet is not original)
    if total := asides.total_on_top(body, columns, [*set_aside, *guessed]):
        guessed[0] = total
    if 0 not in set_aside and (line := body.line(0)) not in hints.taken:
        if total:
            notes.append(Note(f"Line {line:,} is left out, because it sums up the others."))
        elif asides.is_called_total(body):
            notes.append(Note(f"Line {line:,} is named like a total, but is used as an example."))
    set_aside |= {row: why for row, why in guessed.items() if body.line(row) not in hints.taken}
    reading = Reading(
        above=[row for row in sheet.head if row.line < layout.first_line and not row.is_blank],
        header_lines=tuple(row.line for row in layout.header.rows),
        is_turned=sheet is not original,
        notes=tuple(notes),
        doubt=layout.misfit or _header_doubt(sheet, layout, hints),
    )
    return Table(sheet.name, columns, body, set_aside, reading)


def _read_rows(
    sheet: Sheet, layout: Layout, progress: Progress, hints: Hints
) -> tuple[Body, tuple[Column, ...], dict[int, Reason]]:
    readers = [ColumnReader(hints) for _ in layout.names]
    body, set_aside, reach = Body(), dict[int, Reason](), 0
    chunks = sheet.chunks(layout.first_line, len(readers))
    has_no_exceptions = not (sheet.hidden_lines or hints.left_out or hints.taken)
    for number, chunk in enumerate(chunks):
        progress(number / len(chunks))
        if has_no_exceptions and _read_in_bulk(sheet, chunk, readers, body):
            continue
        grid = chunk()
        faults = _faults(grid, sheet, hints)
        set_aside.update((len(body) + row, reason) for row, reason in faults.items())
        body.append(chunk, grid.lines)
        grid.cells[list(faults)] = ""
        for j, (reader, cells) in enumerate(zip(readers, grid.cells.T.tolist(), strict=True)):
            reader.feed(cells)
            if j >= reach and (layout.names[j] or any(map(str.strip, cells))):
                reach = j + 1
        proven = {reader.proven for reader in readers}
        has_whole_numbers = any(reader.is_whole for reader in readers)
        for reader in readers:
            reader.settle(proven, sheet.separator, has_whole_numbers)
    check_limit(len(body), MAX_ROWS, "rows")
    columns = (readers[j].column(layout.names[j], j + 1, sheet.units.get(j)) for j in range(reach))
    marked = (replace(c, is_hidden=j in sheet.hidden_columns) for j, c in enumerate(columns))
    return body, tuple(marked), set_aside


def _read_in_bulk(sheet: Sheet, chunk: Chunk, readers: list[ColumnReader], body: Body) -> bool:
    """Whether it could: the rows must be plain numbers, but may end in a label met before."""
    labels = readers[-1].labels
    numeric = readers[:-1] if labels else readers
    if not (numeric and all(reader.is_plain for reader in numeric)):
        return False
    whole = [j for j, reader in enumerate(numeric) if reader.is_whole]
    if not (found := sheet.numbers_in(chunk, whole, labels)):
        return False
    lines, columns = found
    body.append(chunk, lines)
    for reader, values in zip(numeric, columns, strict=False):
        reader.take(values)
    if labels:
        readers[-1].take_words(len(lines), len(lines))
        body.keep_labels(len(numeric), labels, columns[-1])
    return True


def _faults(grid: Grid, sheet: Sheet, hints: Hints) -> dict[int, Reason]:
    """The rows of the grid that are set aside. The user has the last word."""
    faults = grid.faults | asides.subtotals(grid)
    if sheet.hidden_lines or hints.left_out or hints.taken:
        for row, line in enumerate(grid.lines.tolist()):
            if line in hints.taken:
                faults.pop(row, None)
            elif line in hints.left_out:
                faults[row] = Reason("You left the row out")
            elif line in sheet.hidden_lines:
                faults[row] = Reason("The row is hidden in the spreadsheet")
    return faults


def _notes(sheet: Sheet, layout: Layout, is_turned: bool) -> list[Note]:
    notes = []
    if is_turned:
        notes.append(Note("Each variable runs along a row, so the table was turned."))
    if not layout.header.is_certain and not layout.header.undecided:
        notes.append(_header_note([row.line for row in layout.header.rows]))
    if sheet.hidden_lines:
        notes.append(Note("Rows that are hidden in the spreadsheet start as left out."))
    if sheet.hidden_columns:
        notes.append(Note("Columns that are hidden in the spreadsheet are no defaults."))
    return notes


def _header_note(lines: list[int]) -> Note:
    option = "--header LINE or none"
    if not lines:
        return Note("No line was taken as the header.", "--header LINE names one")
    if len(lines) == 1:
        return Note(f"Line {lines[0]} was taken as the header.", option)
    return Note(f"Lines {lines[0]} and {lines[1]} were taken as the header.", option)


def _header_doubt(sheet: Sheet, layout: Layout, hints: Hints) -> Ambiguous | None:
    if not (line := layout.header.undecided):
        return None
    cells = next(row.cells for row in sheet.head if row.line == line)
    other = layout.header.rows[-1].line if layout.header.rows else NO_HEADER
    return Ambiguous(
        f"Line {line}, {quoted(' | '.join(cells))}, could be the header or an example; say which.",
        f"--header {line} or --header {other or 'none'}",
        {
            f"Line {line} is the header": replace(hints, sheet=sheet.name, header=line),
            f"Line {line} is an example": replace(hints, sheet=sheet.name, header=other),
        },
    )
