"""How a scene's words and picture share their room, on the screen and on paper alike."""

from bisect import bisect_left
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QTextDocument

from engine.saved.contents import Scene
from gui.style.lettering import searchable
from gui.style.theme import Theme
from gui.teaching.typesetter import Typesetter

CAPTION_SIZE = 17  # above plots; in pixels, before the theme's scale
SLIDE_SIZES = range(40, 11, -2)
PICTURE_HEIGHT = 130  # above plots


def picture_width(scene: Scene, width: int) -> int:
    """It stands to the right of the words."""
    if scene.picture is None:
        return 0
    if scene.stage:
        return width // 5
    return width * 9 // 20 if scene.caption or scene.table or scene.question else width


def body(scene: Scene, setter: Typesetter) -> str:
    return setter.rich(scene.caption) + setter.table(scene.table, is_wide=scene.stage is None)


def numeral(place: int) -> str:
    """Like its key, so that it is not taken for a part of a choice that is itself a number."""
    return f"[{place + 1}]"


def printed(scene: Scene, setter: Typesetter, with_answer: bool) -> str:
    """All of a scene's words but its title, where there is nothing to click."""
    question = scene.question
    if question is None:
        return body(scene, setter)
    parts = [body(scene, setter), setter.rich(question.prompt, "accent", is_bold=True)]
    choices = []
    for place, choice in enumerate(question.choices if question.kind == "choice" else ()):
        if with_answer and place in question.right_choices:
            choices.append(setter.rich(f"{numeral(place)}  {choice}  ✓", "best", is_bold=True))
        else:
            choices.append(setter.rich(f"{numeral(place)}  {choice}"))
    if scene.stage and choices:  # side by side, to leave the plots their room
        cell = f"<td valign=middle style='padding-right: {2 * setter.size}px'>"
        choices = [f"<table><tr>{''.join(f'{cell}{each}</td>' for each in choices)}</tr></table>"]
    parts += choices
    if with_answer and question.kind == "number":
        parts.append(
            setter.rich(f"Answer: {setter.figures.answer(question.quantity)}", "best", True)
        )
    if with_answer:
        parts.append(setter.rich(question.explanation))
    gap = f"<div style='font-size: {setter.size // (5 if scene.stage else 3)}px'>&nbsp;</div>"
    return gap.join(filter(None, parts))


def fitted(scene: Scene, setter: Typesetter, room: QSize, spare_lines: float = 0) -> Typesetter:
    """A slide's type is the largest that fits with its answer, so the reveal moves nothing."""
    scale = setter.theme.scale
    setter = replace(setter, room=max(50, room.width() - 10), size=round(CAPTION_SIZE * scale))
    if scene.stage:
        return setter

    def fits(candidate: Typesetter) -> bool:
        words = printed(scene, replace(candidate, density=0), True)
        needed = laid_out(words, room.width(), setter.theme).size()
        has_height = needed.height() + spare_lines * 1.3 * candidate.size <= room.height()
        return has_height and needed.width() <= room.width() + 1  # a table may round up

    shrinking = [replace(setter, size=round(size * scale)) for size in SLIDE_SIZES]
    return shrinking[bisect_left(shrinking, True, hi=len(shrinking) - 1, key=fits)]


def laid_out(rich: str, width: float, theme: Theme) -> QTextDocument:
    text = QTextDocument()
    text.setDefaultFont(searchable(theme.font()))
    text.setUseDesignMetrics(True)
    text.setDocumentMargin(0)
    text.setHtml(rich)
    text.setTextWidth(width)
    return text
