"""The menus and the bars offer only what would do something."""

from PySide6.QtWidgets import QTextBrowser


def listed(user, menu):
    actions = user.window.menus.menus[menu].actions()
    return {action.objectName() for action in actions if action.isVisible()}


def test_a_lesson_s_commands_come_with_a_lesson(user):
    of_lesson = {"edit_lesson", "write_lesson", "keep_what_if", "drop_what_if", "leave_scene"}
    assert not of_lesson & listed(user, "&Teach")
    user.do("first_lesson")
    assert of_lesson <= listed(user, "&Teach")


def test_a_slide_has_no_buttons_for_plots(user):
    user.do("first_lesson")
    assert not [name for name in ("clear", "table", "method_panel") if user.find(name).isVisible()]


def test_the_list_of_keys_begins_with_running_and_has_those_of_no_menu(user):
    user.keys("F1")
    page = user.window.findChild(QTextBrowser)
    words = page.toPlainText().split()
    page.window().close()
    assert words[:5] == ["Run", "Run", "or", "Pause", "Space,"]
    assert "PgDown" in words and "forward" not in listed(user, "&Run")
