"""Chooses the theme and its sizes for a window, and remembers the user's choices."""

from PySide6.QtCore import QChildEvent, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gui.style.theme import THEME_NAMES, Theme
from gui.style.touch import TouchWatch
from gui.system import places

SIZES = range(-3, 8)  # presses of Ctrl and plus
GROWTH = 1.1


class Appearance(QObject):
    """The desk and the projector each keep their own theme and size."""

    changing = Signal()
    changed = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.is_presenting = self._is_touched = False
        # Queued, so that nothing moves before the tap has done its work.
        TouchWatch(window).touched.connect(self._suit_fingers, Qt.ConnectionType.QueuedConnection)
        self._applied: Theme | None = None
        self._settling = QTimer(self, singleShot=True, interval=120)
        self._settling.timeout.connect(self.apply)
        # Or a style sheet would stop the window's palette from reaching its widgets.
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._lend_palette()
        elif isinstance(event, QChildEvent) and event.polished():
            # A dialog keeps to its own window's theme while another window is in use.
            child = event.child()
            if isinstance(child, QWidget):
                child.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
        return False

    def choose(self, name: str) -> None:
        self._keep("theme", name)

    def choose_next(self) -> None:
        self.choose(THEME_NAMES[(THEME_NAMES.index(self._name) + 1) % len(THEME_NAMES)])

    def resize_text(self, steps: int) -> None:
        """By so many steps; 0 returns to the usual size."""
        self._keep("size", min(max(self._size + steps, SIZES[0]), SIZES[-1]) if steps else 0)

    def window_resized(self) -> None:
        self._settling.start()

    def apply(self) -> None:
        width, height = self._window.width(), self._window.height()
        if self.is_presenting:
            fitting, most = min(width / 820, height / 580), 1.25 if width < 1200 else width / 1230
        else:
            fitting, most = max(0.87, min(width / 1560, height / 870, 1.2)), max(0.8, width / 1250)
        scale = fitting * GROWTH**self._size
        theme = Theme(
            self._name,
            _rounded(scale),
            _rounded(min(scale, most)),
            self.is_presenting,
            self._is_touched,
        )
        if theme != self._applied:
            self._applied = theme
            self.changing.emit()
            self._window.setPalette(theme.palette())
            self._window.setStyleSheet(theme.style_sheet())
            self.changed.emit(theme)
            self._lend_palette()

    def _suit_fingers(self) -> None:
        if not self._is_touched:
            self._is_touched = True
            self.apply()

    def _lend_palette(self) -> None:
        """Menus and tooltips take the application's palette, which follows the window in use."""
        active = QApplication.activeWindow()
        if active in (None, self._window, *self._window.children()):
            QApplication.setPalette(self._window.palette())

    @property
    def _name(self) -> str:
        name = self._kept("theme")
        return name if name in THEME_NAMES else THEME_NAMES[0]

    @property
    def _size(self) -> int:
        return next((size for size in SIZES if str(size) == self._kept("size")), 0)

    def _kept(self, key: str) -> str:
        return str(places.settings().value(self._key(key)))

    def _keep(self, key: str, value: object) -> None:
        places.settings().setValue(self._key(key), value)
        for window in QApplication.topLevelWidgets():  # the choice is the user's, not one window's
            for look in window.findChildren(Appearance):
                look.apply()

    def _key(self, key: str) -> str:
        return f"{'projector' if self.is_presenting else 'desk'}/{key}"


def _rounded(scale: float) -> float:
    """To sizes at which the body text is a whole number of pixels."""
    return round(scale * 15) / 15
