"""Seeded random input during runs. MONKEY_ACTIONS and MONKEY_SEED scale and vary it."""

import gc
import json
import os
from pathlib import Path

import pytest

from tests.endurance.faults import raising_faults
from tests.endurance.monkey import Monkey
from tests.gui.driver import DISCARD, answering

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 120))
SEED = int(os.environ.get("MONKEY_SEED", 0))
TALLY = os.environ.get("MONKEY_TALLY")  # a file for the counts of what was reached


@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore("This plugin does not support", "Mouse event .* outside", extend=True)
@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("data", ["light", "heavy"])
def test_random_input_breaks_nothing(user, tmp_path, monkeypatch, data):
    if data == "heavy":
        monkeypatch.setattr("engine.training.model.HEAVY_ROWS", 0)
    monkey = Monkey(user, tmp_path, SEED)
    try:
        for count in range(1, ACTIONS + 1):
            with raising_faults():
                monkey.act()
                if count % 5 == 0:
                    assert not user.non_numbers()
                if count % 20 == 0:
                    monkey.check()
                if count % 200 == 0:
                    gc.collect()  # the app does this on a timer
    except Exception as error:
        error.add_note(monkey.history())
        raise
    finally:
        if TALLY:
            Path(TALLY).write_text(json.dumps(monkey.reached))
    with raising_faults(), answering(otherwise=DISCARD):
        monkey.run()
        assert user.window.close()
