"""A few cases for each parser. The endurance benchmark runs thousands, under caps."""

import pytest

from tests.endurance.fuzzer import PARSERS, Fuzzer


@pytest.mark.parametrize("parser", PARSERS)
def test_damaged_input_gives_a_message_or_runs_and_draws(user, tmp_path, parser):
    fuzzer = Fuzzer(user, tmp_path)
    outcomes = {fuzzer.outcome(parser, number) for number in range(12)}
    assert outcomes == {"opened", "refused"}
