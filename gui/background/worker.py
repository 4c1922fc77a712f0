"""The one way to work in the background: a thread that gives way to the window."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, Protocol, TypeVar, cast

from PySide6.QtCore import QThread, QTimer, Signal

from engine.errors import InputError
from engine.progress import Progress, between_blocks, pause

T = TypeVar("T")
SLICE_SECONDS = 0.001
TURN_SECONDS = 0.003
LONGEST_WAIT_SECONDS = 0.05  # for a frame, so that a busy window cannot starve it


class Job(Protocol):
    @property
    def wants_work(self) -> bool: ...

    @property
    def is_overtaken(self) -> bool:
        """Whether the work that it is in the middle of has become pointless."""

    def work(self) -> None:
        """Do about SLICE_SECONDS of it, or else go through the data block by block."""


class Cancelled(Exception):
    """The user gave up on a job, or it is no longer needed."""


class OneOff(Generic[T]):
    """A job that is one call of a function."""

    def __init__(self, function: Callable[[Progress], T]) -> None:
        self._function, self.share = function, 0.0
        self.done, self.is_overtaken = threading.Event(), False
        self._result: T | None = None
        self._error: Exception | None = None

    @property
    def wants_work(self) -> bool:
        return not self.done.is_set()

    def work(self) -> None:
        try:
            self._result = self._function(self._report)
        except MemoryError:
            self._error = InputError("There is not enough memory for this.")
        except Exception as error:
            self._error = error
        finally:
            self.done.set()

    def result(self) -> T:
        self.done.wait()
        if self._error or self.is_overtaken:
            raise self._error or Cancelled
        return cast(T, self._result)

    def _report(self, share: float) -> None:
        self.share = share
        pause()


class Worker(QThread):
    progressed = Signal()  # not sent again until `acknowledge`, so that it never floods the queue
    failed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._jobs: Sequence[Job] = ()
        self._wake = threading.Event()
        self._is_reported = False
        self._slice_began = self._turn_began = 0.0
        self._is_free = threading.Event()  # whether no frame is being drawn
        self._is_free.set()
        # Qt paints before it serves a timer.
        self._drawn = QTimer(self, singleShot=True, interval=0)
        self._drawn.timeout.connect(self._is_free.set)
        self.start()

    def assign(self, jobs: Sequence[Job]) -> None:
        """Work on these from now on; whatever else was under way is dropped."""
        self._jobs = jobs
        if self.is_busy:
            self._wake.set()

    @property
    def is_busy(self) -> bool:
        return any(job.wants_work for job in self._jobs)

    def give_way(self) -> None:
        """A frame is about to be drawn, and only one thread at a time can run Python."""
        self._is_free.clear()
        self._drawn.start()

    def acknowledge(self) -> None:
        self._is_reported = False

    def stop(self) -> None:
        self.requestInterruption()
        self._wake.set()
        self._is_free.set()
        self.wait()

    def run(self) -> None:
        turn = 0
        while True:
            self._is_free.wait(LONGEST_WAIT_SECONDS)
            self._wake.clear()
            if self.isInterruptionRequested():
                return
            waiting = [job for job in self._jobs if job.wants_work]
            if not waiting:
                self._wake.wait()
                continue
            turn += 1
            job, self._slice_began = waiting[turn % len(waiting)], time.perf_counter()
            between_blocks.set(partial(self._pause, job))
            try:
                job.work()
            except Cancelled:
                continue
            except Exception as error:
                self._jobs = ()
                self.failed.emit(error)
                continue
            if not self._is_reported:
                self._is_reported = True
                self.progressed.emit()
            time.sleep(0.0001)  # lets the window in at once

    def _pause(self, job: Job) -> None:
        """Cuts a long pass over the data into slices too."""
        if time.perf_counter() > self._turn_began + TURN_SECONDS:
            time.sleep(0.0001)  # a busy thread can keep Python from the window's for a second
            self._turn_began = time.perf_counter()
        if time.perf_counter() > self._slice_began + SLICE_SECONDS:
            self._is_free.wait(LONGEST_WAIT_SECONDS)
            self._slice_began = time.perf_counter()
        if self.isInterruptionRequested() or job not in self._jobs or job.is_overtaken:
            raise Cancelled
