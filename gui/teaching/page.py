"""A scene's title, words and picture, painted with no controls: for exports and the preview."""

import html
import math
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QTextDocument

from engine.saved.contents import Scene
from gui.state import Frame
from gui.teaching import slide
from gui.teaching.picture_view import paint_picture
from gui.teaching.typesetter import Typesetter

CAPTION_DENSITY, SLIDE_DENSITY = 4, 2  # of the formulas' pixels in print: large type needs less


class Page:
    """With plots, it is the band above them. Without, it is a whole slide of 16 by 9."""

    def __init__(
        self, scene: Scene, frame: Frame, width: int, with_answer: bool, density: int | None = None
    ) -> None:
        density = density or (CAPTION_DENSITY if scene.stage else SLIDE_DENSITY)
        self._scene, self._theme = scene, frame.theme
        setter, scale = replace(Typesetter.of(scene, frame), density=density), frame.theme.scale
        self._margin = margin = round((16 if scene.stage else 50) * scale)
        inner = width - 2 * margin
        style = f"font-size: {round((24 if scene.stage else 44) * scale)}px; font-weight: 600"
        style += f"; color: {frame.theme.hex('text')}"
        title = html.escape(setter.in_notation(scene.title))
        self._title = slide.laid_out(f"<div style='{style}'>{title}</div>", inner, frame.theme)
        top = self._title.size().height() + (0.8 if scene.stage else 1.1) * margin

        pictured = slide.picture_width(scene, inner)
        across = max(1, inner - pictured - (margin if pictured else 0))
        room = QSize(across, round(width * 9 / 16 - top - margin))
        self.setter = slide.fitted(scene, setter, room)
        words = slide.printed(scene, self.setter, with_answer)
        self._words = slide.laid_out(words, across, frame.theme)
        needed = self._words.size().height() if words else 0
        least = slide.PICTURE_HEIGHT * scale if pictured else 0
        height = max(needed, least if scene.stage else room.height())
        self._words_top = top + (height - needed) / 3
        self._picture_area = QRectF(margin + inner - pictured, top, pictured, height)
        self.size = QSize(width, math.floor(top + height + (margin / 2 if scene.stage else margin)))

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(0, 0, self.size.width(), self.size.height(), self._theme.colour("card"))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self._paint_text(painter, self._title, self._margin / 2)
        self._paint_text(painter, self._words, self._words_top)
        if self._scene.stage is None:
            top = 0.7 * self._margin + self._title.size().height()
            rule = QRectF(self._margin, top, self.size.width() - 2 * self._margin, 2)
            painter.fillRect(rule, self._theme.colour("accent"))
        if self._scene.picture:
            paint_picture(painter, self._scene.picture, self._picture_area, self._theme)

    def _paint_text(self, painter: QPainter, text: QTextDocument, top: float) -> None:
        painter.save()
        painter.translate(self._margin, top)
        text.drawContents(painter)
        painter.restore()
