"""The real program, used at random for a moment and then closed while its worker is busy."""

import json
import os
import sys
from pathlib import Path

from PySide6.QtCore import QTimer

import gui.app
import main
import resources
from tests.endurance.monkey import Monkey, user_of
from tests.gui.driver import DISCARD, answering

SEED, TALLY = int(sys.argv.pop()), Path(os.environ["MONKEY_TALLY"])


def use(window):
    """The seeds go through every example, and through each mode and kind of file."""
    monkey, examples = Monkey(user_of(window), TALLY.parent, SEED), [*resources.examples()]
    scripts = [
        [monkey.hold_out, monkey.bring_a_file, monkey.export],
        [monkey.lesson, monkey.answer, monkey.answer, monkey.export],
        [monkey.bring_a_file, monkey.check_code, monkey.reopen],
        [monkey.open_saved, monkey.teach, monkey.teach, monkey.export],
        [monkey.bring_a_file, monkey.bring_a_file, None, None],
        [monkey.present_with_notes, None],
        [monkey.type_a_cost, monkey.type_a_cost, None],
    ]
    window.importing.load_example(examples[SEED % len(examples)])
    for action in scripts[SEED % len(scripts)]:
        monkey.act(action)
    window.editing.set_alpha(1e-8)
    window.controller.view.show(speed="fastest")
    monkey.act(monkey.run)
    TALLY.write_text(json.dumps(monkey.reached))
    QTimer.singleShot(monkey.random.randrange(150), lambda: close(window))


def use_or_fail(window):
    try:
        use(window)
    except Exception:
        sys.__excepthook__(*sys.exc_info())
        os._exit(1)


def close(window):
    with answering(otherwise=DISCARD):
        window.close()


gui.app.offer_recovery = use_or_fail
sys.exit(main.main())
