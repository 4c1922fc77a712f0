"""A run as a looping GIF, drawn frame by frame."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize

from engine.exports.gif import palette_of, reduced, write_gif
from engine.exports.runs import looped
from engine.saved.snapshot import Pin
from engine.trajectory import Trajectory
from gui.background.progress_task import reporting_progress, run_with_progress
from gui.background.run_slot import RunSlot
from gui.exports.poster import Poster
from gui.exports.stills import image_of
from gui.state import Frame
from gui.state.pacing import timetable

SIZE = QSize(1280, 720)
TICK_MS = 100
LAST_FRAME_MS = 2500
EXACT_COLOURS = ("card", "text", "model", "point", "best", "residual")


def schedule(runs: Sequence[Trajectory], last: int) -> dict[int, int]:
    """The steps that the “auto” speed shows, each with its milliseconds."""
    ticks, position, plan = Counter[int](), 0.0, timetable(runs, last)
    while position < last:
        ticks[int(position)] += TICK_MS
        position = plan.after(position, TICK_MS / 1000)
    return {**ticks, last: LAST_FRAME_MS}


def save_film(path: Path, poster: Poster, frame: Frame, pins: Sequence[Pin]) -> None:
    if frame.run.ending is None:
        run = run_with_progress("Running to the end…", partial(looped, frame.run.experiment))
        frame = replace(frame, run=run)
    runs = [frame.run, *(ghost.run for ghost in frame.ghosts if ghost.is_rival)]
    last = max(frame.step, *(run.last_step for run in runs))
    times, poster.keeps_its_size = schedule(runs, last), True

    def picture(step: int) -> Image.Image:
        poster.show_frame(_at(frame, step, last, pins))
        image = image_of(poster, SIZE)
        size = image.width(), image.height()
        return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")

    with reporting_progress("Drawing the run…") as progress:
        samples = []
        for step in (0, last):
            progress(0)
            samples.append(picture(step))
        progress(0)
        exact = [tuple(bytes.fromhex(frame.theme.hex(role)[1:])) for role in EXACT_COLOURS]
        palette = run_with_progress("Choosing colours…", lambda _: palette_of(samples, exact))
        pictures = []
        for step in times:
            pictures.append(reduced(picture(step), palette))
            progress(len(pictures) / len(times))
    run_with_progress("Saving the GIF…", partial(write_gif, path, pictures, list(times.values())))


def _at(frame: Frame, step: int, last: int, pins: Sequence[Pin]) -> Frame:
    """As in a replay, the whole run counts as reached, which keeps the axes still."""
    ghosts = []
    for ghost in frame.ghosts:
        playhead = step if ghost.pin is None else max(step, pins[ghost.pin].step)
        at, reached = (RunSlot(ghost.run).step_for(n, stops=True) for n in (playhead, last))
        ghosts.append(replace(ghost, step=at, reached=reached))
    step, last = (RunSlot(frame.run).step_for(n, stops=frame.is_race) for n in (step, last))
    return replace(frame, step=step, reached=last, ghosts=tuple(ghosts))
