"""How a long job reports how far it is, from 0 to 1. The callback may raise, to cancel it."""

from collections.abc import Callable

Progress = Callable[[float], None]
