"""The one error that users are meant to read."""

import re

LONGEST_QUOTATION = 200


class InputError(ValueError):
    """Input that cannot be used. The message is one plain line that names the cause."""

    def __init__(self, message: str) -> None:
        """What it quotes of the user's text may be of any length, and hold line breaks."""
        line = " ".join(message.splitlines())
        super().__init__(re.sub("“[^“”]*”", lambda quotation: abridged(quotation[0]), line))


def abridged(text: str) -> str:
    half = LONGEST_QUOTATION // 2
    return text if len(text) <= LONGEST_QUOTATION else f"{text[:half]}…{text[-half:]}"


def require(holds: object, message: str) -> None:
    if not holds:
        raise InputError(message)


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"There are {count:,} {what}; the limit is {limit:,}.")
