"""The `fit` command: the engine with no display."""

import argparse
import json
import re
from pathlib import Path
from typing import NoReturn

from .basis import SCALINGS
from .defaults import settle
from .errors import InputError
from .experiment import Experiment, Start
from .figures import parse, parse_count
from .models import MODELS
from .optimisers import METHODS
from .report import as_json, as_text, outcome_of
from .tables import Hints, Selection, read_file


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _parser() -> _Parser:
    parser = _Parser("gd-explorer fit", description="Run gradient descent on a table's columns.")
    option = parser.add_argument
    option("file", type=Path, help="CSV, TSV, space-aligned text, xlsx, xls or ods")
    option("--x", action="append", metavar="COL", help="a name or a 1-based number; repeatable")
    option("--y", metavar="COL", help="the target; by default the last numeric column")
    option("--sheet", metavar="NAME", help="by default the first sheet with numbers")
    option("--decimal", choices=["point", "comma"], help="how to read a number like 1,234")
    option("--dates", choices=["day-first", "month-first"], help="how to read 01/02/2024")
    option("--model", choices=list(MODELS), default="linear")
    option("--degree", metavar="D", default="1", help="fit a polynomial of one x")
    option("--no-intercept", action="store_true", help="hold b at 0")
    option("--scaling", choices=SCALINGS, help="by default none with --alpha, else from the data")
    option("--alpha", metavar="A", help="the learning rate; by default from the data")
    option("--start", metavar="W,B", help="the first parameters, in the data's units")
    option("--steps", metavar="N", help="exactly N steps; by default until the run ends")
    option("--method", choices=list(METHODS), default="plain")
    option("--batch-size", metavar="B", help="examples a step; by default all")
    option("--seed", metavar="S", default="0", help="decides the order of the batches")
    option("--json", action="store_true", help="print one JSON object")
    return parser


def fit(arguments: list[str]) -> str:
    """What the command prints. Bad input raises InputError."""
    options = _parser().parse_args(_with_negatives_attached(arguments))
    selection = _selection(options)
    experiment = Experiment(
        selection.data,
        model=options.model,
        degree=parse_count(options.degree),
        intercept=not options.no_intercept,
        scaling=options.scaling or "none",
        auto_scaling=options.scaling is None and options.alpha is None,
        alpha=Experiment.alpha if options.alpha is None else parse(options.alpha),
        auto_alpha=options.alpha is None,
        start=None if options.start is None else Start(tuple(map(parse, options.start.split(",")))),
        method=options.method,
        batch_size=None if options.batch_size is None else parse_count(options.batch_size),
        seed=parse_count(options.seed),
    )
    steps = None if options.steps is None else parse_count(options.steps)
    outcome = outcome_of(settle(experiment), steps)
    if options.json:
        return json.dumps(as_json(outcome, selection.skipped), allow_nan=False)
    return as_text(outcome, selection.skipped)


def _with_negatives_attached(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--start -1,2` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1].startswith("--") and re.match(r"-[\d.]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _selection(options: argparse.Namespace) -> Selection:
    hints = Hints(
        decimal=None if options.decimal is None else "." if options.decimal == "point" else ",",
        day_first=None if options.dates is None else options.dates == "day-first",
    )
    tables = read_file(options.file, hints=hints)
    named = [t for t in tables if (options.sheet or t.name).casefold() == t.name.casefold()]
    if not named:
        names = ", ".join(table.name for table in tables)
        raise InputError(f"There is no sheet “{options.sheet}” with numbers; there are: {names}.")
    table = named[0]
    x = [table.find(name) for name in options.x or ()]
    y = None if options.y is None else table.find(options.y)
    if not x or y is None:
        spare = [column for column in table.default_columns() if column not in (*x, y)]
        if not spare:
            raise InputError("Name the columns with both --x and --y.")
        x, y = x or spare[:1], spare[-1] if y is None else y
    return table.select(x, y)
