"""A cell of the data as text, and back: a number or, in a column of dates, a date."""

from datetime import datetime, timedelta

from .dataset import Variable
from .errors import InputError
from .figures import parse, show

_EPOCH = datetime(1970, 1, 1)


def show_value(variable: Variable, value: float, digits: int = 15) -> str:
    if not variable.is_date:
        return show(value, digits)
    try:
        moment = _EPOCH + timedelta(seconds=round(value * 86400))
    except OverflowError:
        return show(value, digits)
    return moment.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")


def parse_value(variable: Variable, text: str) -> float:
    if not variable.is_date:
        return parse(text)
    try:
        return (datetime.fromisoformat(text.strip()) - _EPOCH) / timedelta(days=1)
    except (ValueError, TypeError) as error:
        raise InputError(f"“{text.strip()}” is not a date like 2024-12-31.") from error
