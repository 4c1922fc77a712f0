"""A rearranged copy of many rows, kept for one dataset at a time, as those of undo would add up."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from ..dataset import Dataset

T = TypeVar("T")
MOST_KEPT = 16_000_000  # numbers: more than this are not worth their memory


class Latest(Generic[T]):
    def __init__(self) -> None:
        self._kept: WeakKeyDictionary[Dataset, tuple[Hashable, T]] = WeakKeyDictionary()

    def get(self, data: Dataset, make: Callable[[], T], key: Hashable = None) -> T:
        kept = self._kept.get(data)
        if kept is None or kept[0] != key:
            self._kept.clear()
            kept = self._kept[data] = key, make()
        return kept[1]
