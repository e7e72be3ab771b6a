"""tests/test_notebooks.py shows that each lesson's own solution passes."""

from pathlib import Path

import pytest

import dragonwidgets as dw
from dragonwidgets.lessons.checking import BLANK
from dragonwidgets.lessons.exercises import EXERCISES

ROLLS = Path(__file__).parents[2] / "notebooks" / "sample-rolls.csv"


def grabber(state, moves):
    return max(moves, key=lambda move: (len(move.captures), move.end))


# The usual mistake, and a word from the hint that is aimed at it.
MISTAKES = {
    "1.1": (4 * (5 / 6) ** 12, "twice"),
    "1.2": (16.29, "already missed"),
    "1.3": (0.99, "upper end"),
    "1.4": (0.909, "prior"),
    "2.1": (9.875, "ladder's foot"),
    "2.2": (0.2159, "slice"),
    "2.3": ({40: 43}, "That is a ladder"),
    "3.1": (1169, "square both sides"),
    "3.2": (100, "its own"),
    "3.3": (0.0345, "which way"),
    "4.1": (grabber, "worst mistakes"),
    "4.2": (0, "other dice"),
    "4.3": (0.5, "Measure it"),
    "5.1": (0.0074, "after every score is doubled"),
    "5.2": (grabber, "cannot see"),
    "6.1": (6 / 16, "this very roll"),
    "6.2": (0.75, "which move does Dark pick"),
    "6.3": (grabber, "as good as its guess"),
    "7.1": (2, 'finish="clamp"'),
    "7.2": (dw.Game.track(14, finish="clamp"), "not fair"),
}


@pytest.mark.parametrize("number", EXERCISES)
def test_the_blank_and_the_usual_mistake_fail(number):
    assert [dw.check(number, blank).hint for blank in (..., None)] == [BLANK] * 2
    mistake, aimed = MISTAKES[number]
    verdict = dw.check(number, mistake)
    assert (bool(verdict), aimed in verdict.hint) == (False, True), verdict


@pytest.mark.parametrize(
    ("number", "answer", "is_rounded"),
    [("6.2", 0.519, True), ("6.2", 0.518, True), ("6.2", 0.52, True)]
    + [("1.1", 0.4, True), ("1.1", 0.3, False), ("3.3", -0.03, True), ("3.3", -0.04, False)]
    + [("6.2", wrong, False) for wrong in (0.5, 0.517, 0.5195)],
)
def test_a_rounded_answer_is_told_from_a_wrong_one(number, answer, is_rounded):
    assert ("more digits" in dw.check(number, answer).hint) == is_rounded


def test_an_answer_of_the_wrong_kind_gets_a_hint_and_no_error():
    for number, percentage in [("1.1", 38), ("6.2", 51.9), ("3.3", -3.4)]:
        assert "not as a percentage" in dw.check(number, percentage).hint
    assert "one number" in dw.check("1.1", "<38%>").hint
    assert "&lt;38%" in dw.check("1.1", "<38%>")._repr_html_()
    assert not dw.check("1.1", float("nan"))
    assert "ZeroDivisionError" in dw.check("6.3", lambda *_: 1 / 0).hint
    assert not dw.check("2.3", {500: 1})
    with pytest.raises(dw.OptionError, match="There are: 1"):
        dw.check("9.9", 1)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";").upper().encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"Class 7b, Zoë\n\n{text}\n,,,\n".encode("cp1252"),
    ],
)
def test_rolls_are_read_as_a_spreadsheet_saves_them(resave, tmp_path):
    (tmp_path / "rolls.csv").write_bytes(resave(text := ROLLS.read_text()))
    assert dw.read_rolls(tmp_path / "rolls.csv") == [int(row[-1]) for row in text.splitlines()[1:]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("table,won\n1,1", 'no column called "die"'),
        ("name,die\nAna,3\nTotal,394", "line 3"),
        ("name,die\nAna,3.5", "line 2"),
        ("name,die\nAna,2,3", "line 2"),
    ],
)
def test_anything_else_is_refused(text, message, tmp_path):
    (tmp_path / "rolls.csv").write_text(text)
    with pytest.raises(dw.OptionError, match=message):
        dw.read_rolls(tmp_path / "rolls.csv")


TWO_DICE = "Our dice\nRoll 1;Roll 2;Total\n2;6;8\n\n5;;5\n"
LABELLED = '"set","die","result"\n"white","d4",4\n"white","d6",3\n'


@pytest.mark.parametrize(
    ("text", "column", "rolls"),
    [
        ("4\n3\n\n2\n", None, [4, 3, 2]),
        ("Class 7b,,\n,,\nRolls,,\n4,,\n3.0,,\n", None, [4, 3]),
        (TWO_DICE, "total ", [8, 5]),
        (TWO_DICE, ["Roll 1", "Roll 2"], [2, 6, 5]),
        (LABELLED, "result", [4, 3]),
    ],
)
def test_a_classs_own_sheet_of_rolls(tmp_path, text, column, rolls):
    (tmp_path / "rolls.csv").write_text(text)
    assert dw.read_rolls(tmp_path / "rolls.csv", column) == rolls


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (TWO_DICE, None, "column=.*'Roll 1', 'Roll 2', 'Total'"),
        (TWO_DICE, "Roll 3", 'no column called "roll 3"'),
        (LABELLED, None, "line 2.*column=.*'result'"),
        ("2,6\n5,1\n", None, "needs a heading"),
        ("4x\n3\n2\n", None, "needs a heading"),
        ("4\n3\nTotal\n7\n", None, "needs a heading"),
        ("4\n", 0, "must be a heading"),
    ],
)
def test_a_sheet_that_is_not_clear_names_the_way_on(tmp_path, text, column, message):
    (tmp_path / "rolls.csv").write_text(text)
    with pytest.raises(dw.OptionError, match=message):
        dw.read_rolls(tmp_path / "rolls.csv", column)
