"""A dense cloud as an image. It counts block by block, so an edit recounts only what changed."""

import time
from collections.abc import Hashable
from functools import partial

import numpy as np
from PySide6.QtGui import QImage

from engine.dataset import Block
from gui.background.progress_task import wait_for
from gui.drawing.canvas import Viewport
from gui.drawing.shapes import Raster
from gui.style.theme import Theme
from gui.tasks.picture import Picture

CELL = 3  # pixels
BUDGET_SECONDS = 0.006  # a frame's worth; a larger cloud fills in over the next frames
REST_SECONDS = 0.1


class Density:
    def __init__(self) -> None:
        self.is_unfinished = False  # so the plot should soon ask for the image again
        self._key: Hashable = None
        self._counted: set[Block] = set()
        self._counts = np.zeros((1, 1, 1), dtype=np.int32)
        self._image: tuple[Hashable, Raster] | None = None
        self._view: tuple[Viewport | None, float] = None, 0.0  # and since when

    def image(self, picture: Picture, view: Viewport, may_slide: bool, at_once: bool) -> Raster:
        """While the user moves the view, the old image moves with it; it is counted at rest."""
        now = time.perf_counter()
        if view != self._view[0]:
            self._view = view, now
        if self._image and may_slide and not at_once and now < self._view[1] + REST_SECONDS:
            self.is_unfinished = True
            return self._image[1]
        count = partial(self._count, picture, view, at_once)
        self.is_unfinished = not (wait_for(count) if at_once else count())
        look = picture.frame.theme, tuple(marker.colour for marker in picture.markers())
        if self._image is None or self._image[0] != look:
            self._image = look, self._raster(view, *look)
        return self._image[1]

    def _count(self, picture: Picture, view: Viewport, at_once: bool) -> bool:
        """Bring the counts closer to the data, and say whether they are complete."""
        columns, rows = np.maximum(1, view.size // CELL).astype(int).tolist()
        wanted, group_count = set(picture.data.blocks), len(picture.markers())
        key = view, picture.projection, group_count
        stale = self._counted - wanted
        if key != self._key or len(stale) > 8:
            self._key, self._counted, stale = key, set(), set()
            self._counts = np.zeros((group_count, rows, columns), dtype=np.int32)
            self._image = None
        deadline = time.perf_counter() + BUDGET_SECONDS
        # A set's order is scattered, so a part of sorted data already looks like the whole.
        for block in (*stale, *(wanted - self._counted)):
            if not at_once and time.perf_counter() > deadline:
                return False
            x, y = view.to_pixels(picture.spread(block.rows)).T
            inside = (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
            cells = (y[inside] * (rows / view.height)).astype(np.int64) * columns
            cells += (x[inside] * (columns / view.width)).astype(np.int64)
            if group_count > 1:
                cells += picture.groups(block.rows)[inside] * (rows * columns)
            np.add.at(self._counts.ravel(), cells, np.int32(-1 if block in stale else 1))
            self._counted ^= {block}
            self._image = None
        return True

    def _raster(self, view: Viewport, theme: Theme, colours: tuple[str, ...]) -> Raster:
        """Each cell in the colour of its largest group; even a lone point stays visible."""
        total = self._counts.sum(axis=0, dtype=np.float32)
        shades = 255 // len(colours)
        fullest = np.log(max(4.0, float(total.max())))
        shade = np.log(np.maximum(total, 1)) * np.float32((shades - 1) / fullest)
        leader = self._counts.argmax(axis=0) * shades if len(colours) > 1 else 0
        indices = np.where(total > 0, shade + leader + 1, 0).astype(np.uint8)
        rows, columns = indices.shape
        image = QImage(indices.data, columns, rows, columns, QImage.Format.Format_Indexed8)
        opacities = (np.linspace(0.4, 1, shades) * 255).astype(int).tolist()
        tints = [theme.colour(colour).rgb() & 0xFFFFFF for colour in colours]
        image.setColorTable([0, *(alpha << 24 | tint for tint in tints for alpha in opacities)])
        premultiplied = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        return Raster("density", premultiplied, view.box)
