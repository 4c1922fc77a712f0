"""How a long job lets whoever runs it follow it, hold it up or drop it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from contextvars import ContextVar
from functools import cache, cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
U = TypeVar("U")
ITEMS_AT_ONCE = 32  # they may be large, and made only as they are needed

# It is told how far the job is, from 0 to 1, and may raise to cancel it.
Progress = Callable[[float], None]

# What this thread does in the middle of a pass over many examples. It too may raise.
between_blocks: ContextVar[Callable[[], None]] = ContextVar("between", default=lambda: None)
# Only where there is no window: its frames need the other core.
uses_two_cores = ContextVar("uses two cores", default=False)


def part(progress: Progress | None, start: float, size: float) -> Progress:
    """For one stage of a job, which takes `size` of the whole from `start` on."""
    return lambda share: progress(min(1.0, start + size * share)) if progress else None


def pause() -> None:
    between_blocks.get()()


def paced(blocks: Sequence[T]) -> Iterator[T]:
    for place, block in enumerate(blocks):
        if place:
            pause()
        yield block


def for_each(work: Callable[[T], U], items: Iterable[T]) -> list[U]:
    """For long numpy calls, which leave Python free. The results keep the order of the items."""
    if not uses_two_cores.get():
        return list(map(work, items))
    results, waiting = list[U](), iter(items)
    while batch := list(islice(waiting, ITEMS_AT_ONCE)):
        half = len(batch) // 2
        later = _second_thread().submit(list[U], map(work, batch[half:]))
        results += [*map(work, batch[:half]), *later.result()]
    return results


@cache
def _second_thread() -> "Executor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1)


class long_property(cached_property[T]):
    """Before Python 3.12, one instance's `cached_property` would hold up all of the others'."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()
