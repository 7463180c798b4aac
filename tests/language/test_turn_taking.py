import numpy as np

from depscreen.language.turn_taking import in_turns

TURNS = np.tile([0.98, 0.02], 20)
LINES = np.ones(len(TURNS), bool)


def test_an_unclear_line_goes_to_whoever_has_the_turn():
    chances = TURNS.copy()
    chances[10], chances[21] = 0.4, 0.9
    assert ((in_turns(chances, LINES) > 0.84) == (TURNS > 0.5)).all()


def test_clear_wording_overrules_the_turn():
    assert in_turns(np.insert(TURNS, 11, [0.001, 0.001]), np.ones(42, bool))[11:14].max() < 0.5


def test_nothing_changes_where_lines_are_not_turns():
    monologue, sentences = np.r_[[0.02] * 30, 0.9, [0.02] * 9], np.repeat(TURNS[:20], 2)
    for chances, lines in ((monologue, LINES), (sentences, LINES), (TURNS, np.arange(40) == 0)):
        assert in_turns(chances, lines) is chances
