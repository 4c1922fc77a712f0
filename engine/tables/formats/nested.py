"""Nested lists and records laid out as a sheet."""

from collections.abc import Iterator
from typing import Any

from ...dataset import MAX_ROWS
from ...errors import InputError, check_limit, require
from ..sheet import HEAD_ROWS, MAX_COLUMNS, MAX_SHEET_CELLS, Row, Sheet
from ..values.cells import is_value, quoted
from .brackets import DEEPEST, parse_brackets

Block = tuple[list[str], list[list[Any]]]  # the names, if there are any, and the rows


def read_nested(name: str, text: str) -> Sheet | None:
    """None where the text is not made of lists or records."""
    value = parse_brackets(text)
    names, rows = _block([value] if _is_flat(value) else value) or ([], [])
    if not any(map(_has_numbers, rows[:HEAD_ROWS])):
        return None
    check_limit(len(rows), MAX_ROWS, "rows")
    check_limit(max(map(len, rows), default=0), MAX_COLUMNS, "columns")
    lines = enumerate([names, *rows] if names else rows, 1)
    cells = [Row(line, list(map(_text, row))) for line, row in lines]
    return Sheet(name, cells, separator=",", header=1 if names else None)


def _block(value: Any, depth: int = 0) -> Block | None:
    if not value or not isinstance(value, list | dict):
        return None
    require(depth < DEEPEST, "The brackets are nested too deeply for a table.")
    parts = list(value.values()) if isinstance(value, dict) else value
    if len(parts) == 1 and (only := _block(parts[0], depth + 1)):
        return only
    if block := _from_object(value) if isinstance(value, dict) else _from_list(value):
        return block
    if len(parts) == 1:  # a second look at it would double the time with every level
        return None
    # A download often wraps its records in a note of where they are from.
    inner = filter(None, (_block(part, depth + 1) for part in parts))
    return max(inner, key=lambda block: len(block[1]), default=None)


def _from_list(items: list[Any]) -> Block | None:
    if len(items) == 1 and _is_flat(items[0]) and len(items[0]) > 1:
        return [], [[cell] for cell in items[0]]
    if all(isinstance(item, dict) for item in items):
        return _from_records(items) if len(items) > 1 else None
    if rows := _spread(items):
        return [], rows
    if not all(map(_is_flat, items)) or max(map(len, items)) < 2 or len(items) < 2:
        return None
    if len(items) == 2 and len(items[0]) > 2 and all(map(_has_numbers, items)):
        return [], _side_by_side({"the first list": items[0], "the second": items[1]})
    return [], items


def _spread(items: list[Any]) -> list[list[Any]] | None:
    """zip(X, y) gives each example as a list of its features beside its target."""
    is_example = (
        isinstance(item, list) and len(item) == 2 and _is_flat(item[0]) and isinstance(item[1], str)
        for item in items
    )
    if len(items) < 2 or not all(is_example):
        return None
    require(len({len(x) for x, _ in items}) == 1, "The examples differ in their number of values.")
    return [[*x, y] for x, y in items]


def _from_object(fields: dict[str, Any]) -> Block | None:
    names, data = fields.get("columns"), fields.get("data")
    if _is_flat(names) and isinstance(data, list) and all(map(_is_flat, data)):
        return list(map(_text, fields["columns"])), data
    parts = list(fields.values())
    if len(parts) > 1 and all(isinstance(p, dict) and _is_flat([*p.values()]) for p in parts):
        # pandas writes each column as an object, with the rows' numbers for keys.
        if all(key.isdigit() for key in parts[0]) or len(parts[0]) > len(parts):
            keys = dict.fromkeys(key for part in parts for key in part)
            check_limit(len(keys) * len(parts), MAX_SHEET_CELLS, "cells")
            return list(fields), [[part.get(key) for part in parts] for key in keys]
        return _from_records([{"": key} | record for key, record in fields.items()])
    columns = dict(_columns(fields))
    lengths = {len(cells) for cells in columns.values() if _has_numbers(cells)}
    columns = {name: cells for name, cells in columns.items() if len(cells) in lengths}
    if not lengths or (len(columns) < 2 and not all(map(_is_flat, parts))):
        return None
    return list(columns), _side_by_side(columns)


def _from_records(records: list[dict[str, Any]]) -> Block:
    flat = [dict(_fields(record)) for record in records]
    names = list(dict.fromkeys(name for record in flat for name in record))
    check_limit(len(names) * len(flat), MAX_SHEET_CELLS, "cells")
    return names, [[record.get(name) for name in names] for record in flat]


def _fields(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{key}", inner) for key, inner in value.items())
        else:
            yield name, value


def _columns(fields: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    """A list is a column; a matrix X gives the columns X1, X2, …"""
    for name, value in fields.items():
        if _is_flat(value):
            yield name, value
        elif isinstance(value, list) and all(map(_is_flat, value)):
            require(len({*map(len, value)}) == 1, f"The rows of {quoted(name)} differ in length.")
            for number, cells in enumerate(zip(*value, strict=True), 1):
                yield (f"{name}{number}" if len(value[0]) > 1 else name), list(cells)


def _side_by_side(columns: dict[str, list[Any]]) -> list[list[Any]]:
    (first, cells), *others = columns.items()
    for name, other in others:
        if len(other) != len(cells):
            raise InputError(
                f"The lists differ in length: {quoted(first)} has {len(cells):,} values "
                f"and {quoted(name)} has {len(other):,}."
            )
    return list(map(list, zip(*columns.values(), strict=True)))


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(each, list | dict) for each in value)


def _has_numbers(cells: list[Any]) -> bool:
    return any(is_value(_text(cell)) for cell in cells[:100])


def _text(cell: Any) -> str:
    if cell is None or isinstance(cell, list | dict):
        return ""
    if isinstance(cell, bool):
        return str(cell).lower()
    text: str = cell
    # JSON can spell characters that no text may hold.
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
