"""One table of colours and sizes, which feeds the palette, the style sheet and every pen."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor, QFont, QPalette

THEME_NAMES = ("light", "dark", "high contrast")

# fmt: off
COLOURS = {
    #                light      dark       high contrast
    "window":       ("#eef1f5", "#11151c", "#000000"),
    "card":         ("#ffffff", "#1b212b", "#000000"),
    "border":       ("#d9dee6", "#323b4a", "#ffffff"),
    "outline":      ("#848f9f", "#737f92", "#ffffff"),
    "hover":        ("#e8f0f9", "#283243", "#262626"),
    "grid":         ("#eceff3", "#272f3c", "#383838"),
    "text":         ("#1a2230", "#eef1f6", "#ffffff"),
    "muted":        ("#556074", "#a8b3c4", "#e6e6e6"),
    "disabled":     ("#9aa3b1", "#636e80", "#8c8c8c"),
    "accent":       ("#0a62ad", "#6db6ff", "#5cc8ff"),
    "on accent":    ("#ffffff", "#0c1420", "#000000"),
    "point":        ("#0a62ad", "#6db6ff", "#5cc8ff"),
    "unseen":       ("#9c6500", "#f0c04a", "#ffee00"),
    "model":        ("#c44708", "#ff9a57", "#ffb000"),
    "best":         ("#00704f", "#4fd6a8", "#3dffb5"),
    "residual":     ("#9c4088", "#e497d2", "#ff8cf0"),
    "valley":       ("#ffffff", "#121821", "#000000"),
    "ridge":        ("#b7d1ea", "#26415f", "#16304d"),
    "contour":      ("#4670a3", "#6c97c9", "#9cc7ff"),
    "contour text": ("#1d3f6e", "#c9def5", "#ffffff"),
    "middling":     ("#dde2ea", "#323b4a", "#383838"),
    "undefined":    ("#cfd3d9", "#3a3f48", "#444444"),
    "gain":         ("#6aa6dd", "#2b6198", "#14508c"),
    "loss":         ("#d9ab52", "#805c12", "#6b4e00"),
    "wall":         ("#6b7688", "#59657a", "#8c8c8c"),
    "slow":         ("#848f9f", "#737f92", "#b3b3b3"),
    "warning":      ("#8f6200", "#f0c04a", "#ffee00"),
    "zig-zag":      ("#bd8500", "#f0c04a", "#ffee00"),
    "bad":          ("#b3221f", "#ff8d85", "#ff7b7b"),
    "group 0":      ("#0a62ad", "#6db6ff", "#5cc8ff"),
    "group 1":      ("#a86d00", "#f0c04a", "#ffee00"),
    "group 2":      ("#00704f", "#4fd6a8", "#3dffb5"),
    "group 3":      ("#9c4088", "#e497d2", "#ff8cf0"),
    "group 4":      ("#3b4454", "#d3d9e3", "#ffffff"),
    "group 5":      ("#5b3fb0", "#bda8ff", "#cdb8ff"),
    "group 6":      ("#7a4520", "#dbab88", "#e8b58f"),
    "group 7":      ("#00697a", "#5cd3e6", "#4dffff"),
    "series 0":     ("#5b3fb0", "#bda8ff", "#cdb8ff"),
    "series 1":     ("#00697a", "#5cd3e6", "#4dffff"),
    "series 2":     ("#a3215f", "#ff94c2", "#ff94c2"),
    "series 3":     ("#6b5c00", "#d9cc5c", "#ffff4d"),
    "series 4":     ("#3b4454", "#d3d9e3", "#ffffff"),
    "series 5":     ("#7a4520", "#dbab88", "#e8b58f"),
}
# fmt: on

FONT_SIZES = {"small": 13, "body": 15, "title": 18, "large": 22, "huge": 30}  # pixels
FINGER = 40  # pixels: the least side of what a finger must hit


@dataclass(frozen=True)
class Theme:
    name: str = "light"
    scale: float = 1.0  # of the plots and the text that the class reads
    chrome: float = 1.0  # of the controls, which have to fit the window's width
    is_presenting: bool = False
    is_touched: bool = False  # a finger has been used on the window

    def hex(self, role: str) -> str:
        return COLOURS[role][THEME_NAMES.index(self.name)]

    def colour(self, role: str, opacity: float = 1.0) -> QColor:
        return _colour(self.hex(role), opacity)

    def blend(self, first: str, second: str, share: float) -> QColor:
        a, b = (bytes.fromhex(self.hex(role)[1:]) for role in (first, second))
        return QColor(*(round(x + share * (y - x)) for x, y in zip(a, b, strict=True)))

    def font(self, size: str = "body", bold: bool = False, scale: float | None = None) -> QFont:
        return _font(round(FONT_SIZES[size] * (scale or self.scale)), bold)

    def palette(self) -> QPalette:
        role, palette = QPalette.ColorRole, QPalette(self.colour("card"), self.colour("window"))
        for colour, roles in {
            "card": (role.Base, role.ToolTipBase),
            "window": (role.AlternateBase,),
            "text": (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
            "muted": (role.PlaceholderText,),
            "accent": (role.Highlight, role.Link, role.Accent),
            "on accent": (role.HighlightedText,),
        }.items():
            for each in roles:
                palette.setColor(each, self.colour(colour))
        for each in (role.Text, role.WindowText, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.colour("disabled"))
        return palette

    def style_sheet(self) -> str:
        c = self.hex

        def px(size: float, scale: float = self.chrome) -> str:
            return f"{round(size * scale)}px"

        def text(size: str, scale: float = self.chrome) -> str:
            return f"font-size: {px(FONT_SIZES[size], scale)};"

        return f"""
        QWidget {{ font-family: Inter; {text("body")} }}
        QMenuBar {{ background: {c("card")}; {text("small")} }}
        QMenuBar::item:selected {{ background: {c("hover")}; }}
        [role=bar] {{ background: {c("card")}; }}
        [role=card] {{ background: {c("card")}; border: 1px solid {c("border")};
            border-radius: {px(9)}; }}
        [role=title] {{ {text("title")} font-weight: 600; min-height: {px(29)}; }}
        [role=hint] {{ {text("small")} color: {c("muted")}; }}
        [role=mark] {{ {text("small")} font-weight: 600; color: {c("warning")}; }}
        [role=cost] {{ {text("large")} font-weight: 600; }}
        [role=symbol] {{ {text("title")} }}
        [role=heading] {{ {text("large", 1.1 * self.scale)} font-weight: 600; }}
        QPushButton, ActionButton, Chooser, QLineEdit {{ background: {c("card")};
            color: {c("text")}; border: 1px solid {c("border")}; border-radius: {px(7)}; }}
        QPushButton, Chooser {{ padding: {px(7)} {px(13)}; }}
        QLineEdit {{ border-color: {c("outline")}; padding: {px(4)} {px(5)}; }}
        QPushButton:hover, ActionButton:hover, Chooser:hover {{ background: {c("hover")}; }}
        QPushButton::menu-indicator {{ subcontrol-position: right center; right: {px(7)};
            width: {px(11)}; height: {px(11)}; }}
        QWidget[role=small], QWidget[role=forward] {{ {text("small")} padding: {px(5)} {px(11)}; }}
        QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
        QPushButton:checked, ActionButton:checked, QPushButton[role=primary],
        QPushButton[role=forward] {{
            background: {c("accent")}; color: {c("on accent")}; border-color: {c("accent")}; }}
        QPushButton[role=primary] {{ font-weight: 600; }}
        QWidget[role=link] {{ {text("small")} color: {c("accent")}; background: none;
            border-color: transparent; padding: {px(4)} {px(5)}; }}
        QWidget[role=link]:hover {{ background: {c("hover")}; }}
        QPushButton[role=count] {{ {text("small")} padding: {px(2)} {px(7)}; }}
        QPushButton[role=class] {{ {text("small")} padding: {px(5)} {px(7)}; }}
        QPushButton[role=class]:checked {{ background: {c("hover")}; color: {c("text")}; }}
        QPushButton[role=choice] {{ {text("title", self.scale)} padding: {px(4)} {px(12)}; }}
        QPushButton[role=choice]:!checked {{ border-color: {c("outline")}; }}
        QWidget[role=badge] {{ {text("small")} color: {c("muted")}; border-radius: {px(9)}; }}
        QWidget[role=badge]:checked {{ color: {c("accent")}; background: {c("hover")}; }}
        /* Qt pads a tool button by a few pixels of its own. */
        ActionButton {{ padding: {px(5.5)} {px(7.5)}; }}
        ActionButton[role=small] {{ padding: {px(3.5)} {px(6)}; }}
        ActionButton[role=link] {{ padding: {px(2.5)} 0; }}
        ActionButton[role=badge] {{ padding: 0 {px(3)}; }}
        QPushButton[drops=true] {{ padding-right: {px(16)}; }}
        Chooser, Chooser[role=small] {{ padding-right: {px(27)}; combobox-popup: 0; }}
        Chooser::drop-down {{ border: none; width: 0; }}
        Chooser QListView::item {{ padding: {px(4)} {px(10)}; }}
        QPushButton:disabled, ActionButton:disabled {{ color: {c("disabled")};
            background: {c("card")}; border-color: {c("border")}; }}
        QPushButton:focus, ActionButton:focus, Chooser:focus, QLineEdit:focus {{
            border: 1px solid {c("text")}; }}
        Chooser QListView {{ border: 1px solid {c("outline")}; }}
        QMenu {{ background: {c("card")}; border: 1px solid {c("outline")}; padding: {px(3)}; }}
        QMenu::item:selected {{ background: {c("accent")}; color: {c("on accent")}; }}
        QCheckBox::indicator:unchecked,
        QAbstractItemView::indicator:unchecked {{ border: 1px solid {c("outline")}; }}
        QFileDialog QToolButton {{ background: {COLOURS["border"][0]}; border-radius: 4px; }}
        QCheckBox {{ {text("small")} }}
        QTableView {{ border: none; gridline-color: {c("grid")}; }}
        QTableView QLineEdit {{ border-radius: 0; padding: 0; }}
        QHeaderView {{ background: {c("card")}; }}
        QHeaderView::section, QTableCornerButton::section {{ background: {c("card")};
            color: {c("muted")}; border: none; border-bottom: 1px solid {c("border")};
            padding: {px(3)}; {text("small")} }}
        {self._for_fingers() if self.is_touched else ""}
        """

    def _for_fingers(self) -> str:
        side = round(FINGER * max(1, self.chrome))
        return f"""
        QPushButton, ActionButton, Chooser, QLineEdit, QWidget[role=small], QWidget[role=link],
        QWidget[role=badge], QPushButton[role=count], QPushButton[role=class],
        QPushButton[role=forward],
        QPushButton[role=choice], ActionButton[role=small], ActionButton[role=link],
        ActionButton[role=badge] {{ padding-top: 0; padding-bottom: 0; min-height: {side - 2}px; }}
        QCheckBox, QSlider, Chooser QListView::item {{ min-height: {side}px; }}
        QMenuBar::item {{ padding: {side // 4}px; }}
        QMenu::item {{ padding: {side // 4}px {side // 2}px; }}
        """


@lru_cache(maxsize=512)
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont("Inter")
    font.setPixelSize(max(1, pixels))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width keep live numbers still
    font.setFeature(QFont.Tag("calt"), 0)  # or an x between digits would turn into ×
    return font
