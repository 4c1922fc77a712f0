"""The one error that users are meant to read."""


class InputError(ValueError):
    """Input that cannot be used. The message is one plain line that names the cause."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise InputError(message)


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"There are {count:,} {what}; the limit is {limit:,}.")
