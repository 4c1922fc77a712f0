"""A typeset formula as an image in rich text, standing on the line's baseline."""

import html
import math
from functools import lru_cache

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter, qRgba
from PySide6.QtSvg import QSvgRenderer

from engine.text.formula import EM, Formula

ENLARGED = 1.15  # the formulas' type is smaller than the text's at the same size
MOST_LINES = 12  # of height
LIGHTLY_PACKED = 80  # as the “quality” of a PNG


@lru_cache(maxsize=256)
def image_tag(formula: Formula, size: int, colour: str, room: int, density: float) -> str:
    """It shrinks to fit `room`. The pixels are in the tag itself, so no file is ever read.

    With a density of 0, it takes up its room but has no pixels.
    """
    zoom = min(ENLARGED * size / EM, room / formula.width, MOST_LINES * size / formula.height)
    drawn = QRectF(0, 0, zoom * formula.width, zoom * formula.height)
    # Qt can only centre an image, on a point a quarter of an x's height above the baseline.
    font = QFont("Inter")
    font.setPixelSize(size)
    below = zoom * formula.depth + QFontMetrics(font).xHeight() / 4
    half = math.ceil(max(below, drawn.height() - below))
    drawn.moveBottom(half + below)
    width, height = math.ceil(drawn.width()), 2 * half
    source = _png(formula, drawn, QSize(width, height), colour, density) if density else ""
    return (
        f'<img alt="{html.escape(formula.words)}" width={width} height={height}'
        f' style="vertical-align: middle" src="data:image/png;base64,{source}">'
    )


def _png(formula: Formula, drawn: QRectF, size: QSize, colour: str, density: float) -> str:
    """In base64. With a palette of one colour's opacities, it is several times quicker to write."""
    image = QImage(size * density, QImage.Format.Format_Alpha8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(density, density)
        QSvgRenderer(formula.svg).render(painter, drawn)
    image.reinterpretAsFormat(QImage.Format.Format_Indexed8)
    red, green, blue = bytes.fromhex(colour[1:])
    image.setColorTable([qRgba(red, green, blue, opacity) for opacity in range(256)])
    png = QBuffer()
    image.save(png, "PNG", LIGHTLY_PACKED)  # type: ignore[call-overload]
    return bytes(png.data().toBase64().data()).decode()
