"""A cell of the data as text, and back: a number, a date or a class's label."""

from datetime import datetime, timedelta

from ..dataset import Variable
from ..errors import InputError, require
from .numbers import parse, show

EPOCH = datetime(1970, 1, 1)


def show_value(variable: Variable, value: float, digits: int = 15) -> str:
    if variable.labels:
        return variable.labels[int(value)]
    return show_date(value) if variable.is_date else show(value, digits)


def show_date(days: float) -> str:
    try:
        moment = EPOCH + timedelta(seconds=round(days * 86400))
    except OverflowError:
        return show(days, 15)
    return moment.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")


def parse_value(variable: Variable, text: str) -> float:
    if variable.labels:
        folded = [label.casefold() for label in variable.labels]
        wanted = text.strip()
        require(wanted.casefold() in folded, f"The classes are {', '.join(variable.labels)}.")
        if wanted in variable.labels:
            return variable.labels.index(wanted)
        return folded.index(wanted.casefold())
    if not variable.is_date:
        return parse(text)
    try:
        return (datetime.fromisoformat(text.strip()) - EPOCH) / timedelta(days=1)
    except (ValueError, TypeError) as error:
        raise InputError(f"“{text.strip()}” is not a date like 2024-12-31.") from error


def shortened(text: str, most: int) -> str:
    """
    >>> shortened("Casablanca", 10), shortened("Casablanca", 5)
    ('Casablanca', 'Casa…')
    """
    return text if len(text) <= most else text[: most - 1] + "…"
