"""Where the block of numbers starts, and what its columns are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from ..errors import InputError
from .cells import is_missing, is_value, is_word, tidy
from .delimited import SPACES, usual_width
from .grid import HEAD_ROWS, Row, RowSheet, Sheet, spread
from .numerals import UNIT


@dataclass(frozen=True)
class Layout:
    first_line: int
    names: list[tuple[str, ...]]  # for each column: its label, then others that it answers to
    is_certain: bool


def find_layout(sheet: Sheet) -> Layout | None:
    """None where the sheet holds no numbers."""
    head = [row for row in sheet.head if not row.is_blank]
    rows = [row for row in head if not row.is_comment and re.search(r"\d", "".join(row.cells))]
    sample = [rows[i] for i in spread(len(rows), 30) if any(map(is_value, rows[i].cells))]
    if not sample:
        return None
    columns = _value_columns(sample)
    counts = sorted(_count_values(row, columns) for row in sample[len(sample) // 2 :])
    usual = max(1, counts[(len(counts) - 1) // 2])
    anchor = next((row for row in rows if _is_body(row, columns, usual)), sample[0])
    above = [row for row in head if row.line < anchor.line]
    body = [row for row in sample if row.line >= anchor.line] or [anchor]
    width = usual_width([row.cells for row in body])

    header = _header(above, columns, width)
    if not header and _is_numeric_header(anchor, body[-1]):
        header = [anchor]
    last = header[-1].line if header else 0
    gappy = (row for row in head if row.line > last and _is_data(row, columns, bool(header)))
    first_line = next(gappy, Row(anchor.line + 1 if header else anchor.line, [])).line
    if not header:
        unnamed: list[tuple[str, ...]] = [()] * _open_width(sheet, body, width)
        return Layout(min(first_line, anchor.line), unnamed, all(row.is_comment for row in above))
    names = _fit_names(sheet, header, body, width)
    return Layout(first_line, names, is_certain=len(names) <= len(header[-1].cells))


def turned(sheet: Sheet) -> Sheet | None:
    """The sheet transposed, where each variable runs along a row after its name."""
    rows = [row for row in sheet.head if not row.is_comment and row.reach > 1]
    if len(rows) < 2 or len(sheet.head) >= HEAD_ROWS or rows[0].reach <= len(rows) + 1:
        return None
    for name, *cells in (row.cells for row in rows):
        if not is_word(name) or any(map(is_word, cells)):
            return None
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    flipped = [Row(number, list(cells)) for number, cells in enumerate(columns, 1)]
    return RowSheet(sheet.name, flipped, sheet.separator)


def _at(row: Row, columns: Sequence[int]) -> list[str]:
    return [row.cells[j] for j in columns if j < len(row.cells)]


def _count_values(row: Row, columns: Sequence[int]) -> int:
    return sum(map(is_value, _at(row, columns)))


def _count_words(row: Row, columns: Sequence[int]) -> int:
    return sum(map(is_word, _at(row, columns)))


def _value_columns(sample: list[Row]) -> list[int]:
    # The later rows are the least likely to be notes above the table.
    later = sample[len(sample) // 2 :] if len(sample) > 4 else sample
    columns = zip_longest(*(row.cells for row in later), fillvalue="")
    counts = [(sum(map(is_value, cells)), sum(map(is_word, cells))) for cells in columns]
    chosen = [j for j, (values, words) in enumerate(counts) if values >= max(words, 1)]
    last = sample[-1]
    return sorted({*chosen} or {j for j, cell in enumerate(last.cells) if is_value(cell)})


def _is_body(row: Row, columns: list[int], usual: int) -> bool:
    values = _count_values(row, columns)
    return values >= min(usual, 2) and (values >= usual or not _count_words(row, columns))


def _is_data(row: Row, columns: list[int], has_header: bool) -> bool:
    if row.is_comment:
        return False
    if has_header:
        return _count_values(row, columns) > 0 or not _count_words(row, columns)
    return _count_values(row, columns) > 0 and not any(map(is_word, row.cells))


def _header(above: list[Row], columns: list[int], width: int) -> list[Row]:
    """The row of names, with the adjoining row of groups or units if there is one."""
    rows = [row for row in above if not row.is_comment and _could_name(row, columns, width)]
    if above and above[-1].is_comment:
        cells = [above[-1].cells[0].lstrip("#%/ "), *above[-1].cells[1:]]
        bare = Row(above[-1].line, cells[1:] if len(cells) > width and not cells[0] else cells)
        keeps_mark = re.match(r"#\s+of\b|%\s*\w|#$", above[-1].cells[0]) and len(cells) == width
        fits = len(bare.cells) == width and (keeps_mark or bare.cells[0])
        if fits and not any(len(row.cells) == width for row in rows):
            rows = [above[-1] if keeps_mark else bare]
    if not rows:
        return []
    best = max(reversed(rows), key=lambda row: _count_words(row, range(width)))
    later = [row for row in above if row.line > best.line and not row.is_comment]
    if later and _is_units(later[0]):
        return [best, later[0]]
    earlier = [row for row in rows if row.line == best.line - 1]
    return [*earlier, best]


def _could_name(row: Row, columns: list[int], width: int) -> bool:
    filled = sum(bool(cell.strip()) for cell in row.cells)
    names = sum(not is_value(cell) and bool(cell.strip()) for cell in _at(row, columns))
    names_text = _count_words(row, range(width))
    return filled >= max(min(2, len(columns)), len(columns) / 2) and bool(names and names_text)


def _is_units(row: Row) -> bool:
    cells = [cell.strip() for cell in row.cells if not is_missing(cell)]
    units = sum(bool(re.fullmatch(rf"{UNIT}|[(\[].*[)\]]", cell)) for cell in cells)
    return 2 * units > len(cells) and not any(map(is_value, cells))


def _is_numeric_header(row: Row, other: Row) -> bool:
    """Years beside a label, or the 0, 1, … of unnamed columns beside an index."""

    def is_series(cells: list[str], pattern: str) -> bool:
        if len(cells) < 2 or not all(re.fullmatch(pattern, cell.strip()) for cell in cells):
            return False
        steps = {b - a for a, b in pairwise(map(int, cells))}
        return len(steps) == 1 and steps <= {1, 5, 10}

    label, *cells = row.cells[: row.reach]
    years = r"(?:19|20)\d\d"
    if not label.strip() and cells[:1] == ["0"]:
        return is_series(cells, r"\d{1,5}")
    return not is_value(label) and is_series(cells, years) and not is_series(other.cells[1:], years)


def _open_width(sheet: Sheet, body: list[Row], width: int) -> int:
    """Where the separator cannot be part of a value, longer rows only have more columns."""
    return width if sheet.separator in (",", SPACES) else max(width, *(r.reach for r in body))


def _fit_names(
    sheet: Sheet, header: list[Row], body: list[Row], width: int
) -> list[tuple[str, ...]]:
    if sheet.separator == SPACES and len(header[-1].cells) > width:
        words = "\0".join(header[-1].cells)  # "Size (m)" is one name
        header = [Row(header[-1].line, re.sub(r"\0(?=[(\[])", " ", words).split("\0"))]
    has_units = len(header) == 2 and _is_units(header[1])
    main = header[0] if has_units else header[-1]
    stacks = zip_longest(*(map(tidy, row.cells) for row in header), fillvalue="")
    names = [_names(stack, has_units) for stack in stacks][: len(main.cells)]
    if len(names) == width - 1 and all(row.reach == width for row in body) and _has_row_names(body):
        return [(), *names]
    if sheet.separator == SPACES:
        return names if len(names) == width else [()] * width
    if sheet.separator != ",":
        return names + [()] * (_open_width(sheet, body, width) - len(names))
    if all(row.reach > len(names) for row in body):
        raise InputError(
            f"Line {body[0].line} has {body[0].reach} cells but the header has {len(names)}; "
            "name every column, and put quotes around numbers that hold commas."
        )
    return names


def _names(stack: tuple[str, ...], has_units: bool) -> tuple[str, ...]:
    parts = [part for part in stack if part]
    if len(parts) < 2:
        return tuple(parts)
    upper, lower = parts
    if has_units:
        return (upper,) if is_missing(lower) else (f"{upper} ({lower.strip('()[]')})", upper)
    return lower, upper, f"{upper} {lower}"


def _has_row_names(body: list[Row]) -> bool:
    """R leaves the column of row names out of the header."""
    firsts = [row.cells[0].strip() for row in body]
    are_names = len(set(firsts)) == len(firsts) and all(c.isdigit() or is_word(c) for c in firsts)
    return are_names and any(sum(map(is_value, row.cells[1:])) > 1 for row in body)
