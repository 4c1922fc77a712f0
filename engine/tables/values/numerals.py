"""Numbers as people write them: 1,234.5 or 1.234,5 or ($12) or 7 kg."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from math import nan

import numpy as np

from ...arrays import Array
from .plain import floats

CURRENCY = r"(?:[A-Z]{1,2}\$|[$¢£¥€₩₪₫₱₴₹₺₽]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|Rs\.?|kr\.?|zł|Kč)"
_MEASURE = (
    r"(?:[kMGcmµμn]?(?:m|g|s|l|L|Wh?|V|Hz|J|N|Pa|mol)|[kMGT]B|mA|K|k|M|bn|t|h|hrs?|hours?|mins?"
    r"|minutes?|secs?|seconds?|days?|weeks?|months?|yrs?|years?|in|inch(?:es)?|ft|feet|mi|miles?"
    r"|sq ?ft|sqm|ha|lbs?|oz|mph|kph|mpg|rpm|hp|bar|hPa|psi|ppm|k?cal|dB|deg|pcs|units?"
    r"|[°º] ?[CF]?)(?:\^?[23²³])?"
)
UNIT = rf"(?:%|‰|{CURRENCY}|{_MEASURE}(?:/{_MEASURE})?)"
_POWERS = {"k": 3, "K": 3, "M": 6, "m": 6, "bn": 9}
_MULTIPLE = re.compile(rf"(?!m)({CURRENCY}|)({'|'.join(_POWERS)})")  # a bare m is metres
_THOUSANDS = re.compile(r"\0[-$£€]?[1-9]\d?\d?(?:,\d{3})+(?![\d,])")
_PLAIN_SIGNS = str.maketrans("−–‒－＋．，％\u00a0\u202f\u2009’", "----+.,%   '")


class Stored(str):
    """The text of a number that a spreadsheet holds as a number, so no convention applies."""

    __slots__ = ()

    @classmethod
    def of(cls, value: float) -> "Stored":
        return cls(repr(value).removesuffix(".0"))


@cache
def _grammar(decimal: str) -> re.Pattern[str]:
    mark, other = (r"\.", ",") if decimal == "." else (",", r"\.")
    grouped = rf"[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?) ?(?:(?P<prefix>{CURRENCY}) ?)?(?P<inner>[-(]?)"
        rf"(?=[.,]?\d)(?P<whole>{grouped}|\d*)(?:{mark}(?P<fraction>\d+)|\.(?!\d))?"
        rf"(?P<power>[eE][-+]?\d+)?(?P<close>[-)]?) ?(?P<suffix>{UNIT})?"
        r"(?: ?\[[\w ]{1,9}\])*"  # footnote marks
    )


def parse_number(cell: str, decimal: str) -> tuple[float, str] | None:
    """The value and its unit.

    >>> parse_number("(1.234,5 €)", ",")
    (-1234.5, '€')
    """
    if isinstance(cell, Stored):
        return float(cell), ""
    text = (cell if cell.isascii() else cell.translate(_PLAIN_SIGNS)).strip().removeprefix("'")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    match = _grammar(decimal).fullmatch(text)
    if not match:
        return None
    sign, prefix, inner, whole, fraction, power, close, suffix = match.groups("")
    signs = sign + inner + close
    if signs not in ("", "+", "-", "()"):
        return None
    digits = whole if whole.isdigit() else re.sub(r"\D", "", whole)
    value = float(f"{digits}.{fraction}{power}")
    return (value if signs in ("", "+") else -value), prefix + suffix


def parse_either(cell: str) -> tuple[float, str] | None:
    """With a decimal point, or else with a decimal comma."""
    return parse_number(cell, ".") or parse_number(cell, ",")


def multiple_in(unit: str) -> tuple[str, int]:
    """The unit without its k or M, and the power of ten that this stands for.

    >>> multiple_in("$M"), multiple_in("kg")
    (('$', 6), ('kg', 0))
    """
    match = _MULTIPLE.fullmatch(unit)
    return (match[1], _POWERS[match[2]]) if match else (unit, 0)


def mixes_multiples(cells: Sequence[str], unit: str) -> bool:
    """Whether a number has another multiple than that of `unit`, or none."""
    plain, ending = multiple_in(unit)[0], unit[-1]
    others = (cell for cell in cells if not cell.rstrip().endswith(ending))
    units = (other for _, other in filter(None, map(parse_either, others)))
    return any(other != unit and multiple_in(other)[0] in ("", plain) for other in units)


def common_units(cells: Sequence[str]) -> tuple[str, ...]:
    """The units that may be dropped, the usual one first, so that 5 kg never meets 300 g."""
    if re.fullmatch(r"[-\d.,]+", "".join(cells)):
        return ("",)
    counts = Counter(unit for _, unit in filter(None, map(parse_either, cells)))
    units = [unit for unit, _ in counts.most_common()]
    money = [unit for unit in units if re.fullmatch(CURRENCY, unit)][:1]
    # People often write the currency on some rows only.
    return ("", *money) if units and units[0] in ("", *money) else tuple(units[:1])


def read_numbers(cells: Sequence[str], decimal: str, units: tuple[str, ...]) -> Array:
    """One value a cell, NaN where there is none."""
    bare = not units or "" in units

    def read(cell: str, plain: str) -> float:
        try:
            return float(plain)
        except ValueError:
            value, unit = parse_number(cell, decimal) or (nan, "")
            if bare:
                unit, power = multiple_in(unit)
                value = float(Decimal(repr(value)).scaleb(power)) if power else value
            # A first currency sign may come long after the rows that set the units.
            is_money = bare and len(units) < 2 and re.fullmatch(CURRENCY, unit)
            return value if unit in units or not unit or is_money else nan

    plain = _for_float(cells, decimal, units)
    try:
        values = floats(plain)
    except ValueError:
        values = np.fromiter(map(read, cells, plain), float, len(cells))
    if "%" in units:  # beside 50%, a bare 0.5 could mean either
        values[(values != 0) & np.array(["%" not in c and "％" not in c for c in cells])] = nan
    values[np.isinf(values)] = nan
    return values


def _for_float(cells: Sequence[str], decimal: str, units: tuple[str, ...]) -> Sequence[str]:
    """The cells, changed in bulk so that `float` reads each one rightly or not at all."""
    original = "\0" + "\0".join(cells) + "\0"
    text = original.replace("_", "?")
    if decimal == "." and "," in text:
        text = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)
    if decimal == ",":
        text = text.replace(".", "?").replace(",", ".")
    for unit in filter(None, units):
        text = text.replace(unit + "\0", "\0")
        if re.fullmatch(CURRENCY, unit):
            text = text.replace("\0" + unit, "\0")
    return cells if text == original else text.split("\0")[1:-1]
