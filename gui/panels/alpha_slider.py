"""A log slider for α, coloured by what each rate does on this data."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from engine.defaults import good_alpha
from engine.text.numbers import roughly, show
from gui.state import Frame, Part
from gui.style.lettering import lettering
from gui.system.guard import guarded
from gui.widgets.slider import Slider

NOTCHES = 420
DECADES_BELOW, DECADES = 2.7, 4.2  # the slider's reach around the largest smooth rate


@dataclass(frozen=True)
class Zone:
    name: str
    colour: str
    end: float


def zones_of(frame: Frame) -> list[Zone]:
    """Only what is true of the method: with momentum, just the limit."""
    run = frame.run
    if not frame.shows(Part.ZONES) or not (limit := run.stepper.alpha_limit):
        return [Zone("", "slow", math.inf)]
    diverges = Zone("diverges", "bad", math.inf)
    if run.forecast is None:
        return [Zone("stable", "best", limit), diverges]
    zones = run.forecast.zones
    slow, smooth = Zone("slow", "slow", zones.slow), Zone("smooth", "best", zones.smooth)
    return [slow, smooth, Zone("zig-zag", "zig-zag", limit), diverges]


def expectation(frame: Frame) -> str:
    run = frame.run
    if not frame.shows(Part.ZONES) or run.stepper.is_unstable or not run.model.can_learn:
        return ""
    if run.forecast:
        arrival = run.forecast.arrival
        return "out of reach" if arrival is None else f"≈ {roughly(arrival)} steps"
    converges = run.ending and run.ending.status == "converged"
    return f"≈ {roughly(run.last_step)} steps" if converges else ""


@guarded
class AlphaSlider(Slider):
    def __init__(self) -> None:
        super().__init__("alpha_slider", "Learning rate")
        self.setMaximum(NOTCHES)
        self.setSingleStep(10)
        self.zones: list[Zone] = []
        self._lowest, self._note = -4.0, ""
        self._shown: object = None
        self.valueChanged.connect(lambda notch: self.chosen.emit(self._alpha_at(notch)))

    def show_frame(self, frame: Frame) -> None:
        shown = (
            frame.run,
            frame.run.ending,
            frame.experiment.alpha,
            frame.theme,
            frame.shows(Part.ZONES),
        )
        if shown == self._shown:
            return
        self._shown, self.theme = shown, frame.theme
        self.zones, self._note = zones_of(frame), expectation(frame)
        if not self.isSliderDown():
            forecast = frame.run.forecast
            middle = forecast.zones.smooth if forecast else 5 * good_alpha(frame.run.model)
            self._lowest = math.log10(middle) - DECADES_BELOW
            if largest := frame.run.model.largest_alpha:
                self._lowest = math.log10(largest) - DECADES
            self.show_notch(round(self._share(frame.experiment.alpha) * NOTCHES))
        self.update()

    def x_of(self, alpha: float) -> float:
        return self.track.left() + self._share(alpha) * self.track.width()

    def sizeHint(self) -> QSize:
        return QSize(24 * self.fontMetrics().height(), round(3.3 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(9 * self.fontMetrics().height(), self.sizeHint().height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._shown = None
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, track = self.theme, self.track
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour("muted"))
            left, names = track.left(), []
            for zone in self.zones:
                right = self.x_of(zone.end)
                bar = QRectF(left, track.top(), right - left - 1.5, track.height())
                painter.fillRect(bar, theme.colour(zone.colour))
                is_last = zone is self.zones[-1]
                x = max(bar.center().x(), left + 16 * theme.chrome)
                names.append((zone.name, x + is_last * 10 * theme.chrome))
                left = right
            self._write(painter, names[::-1], self.height() - 4)
            notes = [(f"limit {show(z.end, 3)}", self.x_of(z.end)) for z in self.zones[-2:-1]]
            self._write(painter, [*notes, (self._note, 0)], track.top() - 1.3 * track.height())
            self.paint_knob(painter)

    def _write(self, painter: QPainter, texts: list[tuple[str, float]], baseline: float) -> None:
        """From right to left, each text centred on its x as far as its neighbour allows."""
        edge = float(self.width())
        for text, x in texts:
            words = lettering(text, self.theme.font("small", scale=self.theme.chrome))
            left = min(max(x - words.width / 2, self.track.left()), edge - words.width)
            if left >= 0:
                words.paint(painter, left, baseline - 0.8 * words.height)
            edge = left - 11 * self.theme.chrome

    def _share(self, alpha: float) -> float:
        return min(1.0, max(0.0, (math.log10(alpha) - self._lowest) / DECADES))

    def _alpha_at(self, notch: int) -> float:
        return float(f"{10 ** min(308, self._lowest + notch / NOTCHES * DECADES):.2g}")
