"""A poster as pixels, as a PDF and as an SVG."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from engine.errors import require
from engine.saved.atomic_write import replacing
from gui.background.progress_task import run_with_progress
from gui.exports.poster import Poster
from gui.system.places import TITLE

SLIDE = QSize(2560, 1440)
PIXELS_AN_INCH = 96


def image_of(poster: Poster, within: QSize = SLIDE) -> QImage:
    size = poster.size.scaled(within, Qt.AspectRatioMode.KeepAspectRatio)
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(poster.theme.colour("card"))
    with QPainter(image) as painter:
        zoom = size.width() / poster.size.width()
        painter.scale(zoom, zoom)
        poster.paint(painter)
    return image


def save_still(path: Path, poster: Poster) -> None:
    writers = {".png": _png, ".pdf": _pdf, ".svg": _svg}
    require(path.suffix.lower() in writers, "A picture's name must end in .png, .pdf or .svg.")
    with buffer_for(path) as buffer:
        writers[path.suffix.lower()](buffer, poster)


@contextmanager
def buffer_for(path: Path) -> Iterator[QBuffer]:
    """Qt's writers keep quiet about a full disk, so they write to memory and Python saves it."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    yield buffer
    with replacing(path) as scratch:
        scratch.write_bytes(buffer.data().data())


def pdf_writer(buffer: QBuffer, page: QPageSize) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setCreator(TITLE)
    writer.setResolution(PIXELS_AN_INCH)
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer


def page_of(pixels: QSize) -> QPageSize:
    inches = QSizeF(pixels) / PIXELS_AN_INCH
    return QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)


def _png(buffer: QBuffer, poster: Poster) -> None:
    image = image_of(poster)
    run_with_progress("Saving the picture…", lambda _: image.save(buffer, "PNG"), cancellable=False)  # type: ignore[call-overload]


def _pdf(buffer: QBuffer, poster: Poster) -> None:
    writer = pdf_writer(buffer, page_of(poster.size))
    with QPainter(writer) as painter:
        poster.paint(painter)


def _svg(buffer: QBuffer, poster: Poster) -> None:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default cannot clip
    generator.setOutputDevice(buffer)
    generator.setTitle(TITLE)
    generator.setResolution(PIXELS_AN_INCH)
    generator.setSize(poster.size)
    generator.setViewBox(QRect(QPoint(), poster.size))
    with QPainter(generator) as painter:
        poster.paint(painter)
