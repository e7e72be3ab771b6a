"""Forms and links take digits and punctuation as people type them, and misread none."""

import pytest

import dragonwidgets as dw
from dragonwidgets.pages.links import read_link
from dragonwidgets.pages.maker.form import base_of, edit, fields_of

RLM = "\N{RIGHT-TO-LEFT MARK}"
JUMPS = [
    "3-16، 20-6",
    "٣-١٦؛٢٠-٦",
    "۳ \N{EN DASH} ۱۶, ۲۰\N{MINUS SIGN}۶",
    "३-१६; २०-६",
    "３－１６，２０：６",  # noqa: RUF001
    "3ー16、20-6",
    f"{RLM}3{RLM}-{RLM}16\N{FULLWIDTH SEMICOLON}\N{IDEOGRAPHIC SPACE}\u206620-6\u2069",
]


def after_typing(**typed):
    base = base_of({})
    return fields_of(edit(base, fields_of(base) | typed).spec)


@pytest.mark.parametrize("jumps", JUMPS)
def test_jumps_are_read_in_any_script(jumps):
    assert after_typing(jumps=jumps)["jumps"] == "3-16, 20-6"
    link = read_link({"game": ["snakes-and-ladders"], "jumps": [jumps]})
    assert link.match.rules.jumps == ((3, 16), (20, 6))


def test_every_number_field_is_read_in_any_script():
    fields = after_typing(squares=f"٤٠{RLM}", players="३", again="७، १२", miss="٩:٢", faces="８")  # noqa: RUF001
    read = [fields[name] for name in ("squares", "players", "again", "miss", "faces")]
    assert read == ["40", "3", "7, 12", "9:2", "8"]
    typed = {"game": "ludo", "tokens": "٢", "enter_on": "١،٦", "speed": "٢٫٥"}  # noqa: RUF001
    match, settings, _ = read_link({name: [text] for name, text in typed.items()})
    assert (match.rules.tokens, match.rules.enter_on) == (2, (1, 6))
    assert settings.speed == 2.5


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("５．ねこ", "ねこ"),  # noqa: RUF001
        ("5. cat", "cat"),
        ("5) cat", "cat"),
        ("5 - cat", "cat"),
        ("5、猫，狗", "猫，狗"),  # noqa: RUF001
        (f"{RLM}٥{RLM}- ٣ قطط", None),  # noqa: RUF001
        (f"{RLM}٥{RLM}: ٣ قطط", "٣ قطط"),  # noqa: RUF001
        ("५ बिल्ली", "बिल्ली"),
        ("5. 5.5 metres", "5.5 metres"),
        ("5:2+2", "2+2"),
        ("5 -3", "-3"),
        ("5 ... wait", "... wait"),
        ("5: 👩\u200d🏫 Ask", "👩\u200d🏫 Ask"),
        ("5.5 metres", None),
        (f"5.{RLM}5 metres", None),
        ("٥٫٥ متر", None),  # noqa: RUF001
        ("5,5 Meter", None),
        ("5:30 get up", None),
        ("5, 6: Sing", None),
        ("5th", None),
        ("5.", None),
    ],
)
def test_a_label_stays_as_typed_and_one_with_two_readings_is_refused(line, label):
    if label:
        assert after_typing(labels=f"{line}\n{RLM}")["labels"] == f"5: {label}"
    else:
        with pytest.raises(dw.OptionError, match="cannot be read"):
            after_typing(labels=line)


@pytest.mark.parametrize(
    "typed",
    [{"again": "3²"}, {"again": "①②"}, {"again": "1.2"}, {"jumps": "3←16"}, {"squares": "1,000"}],
)
def test_numbers_with_two_readings_are_refused(typed):
    with pytest.raises(dw.OptionError, match=r"cannot be read|must be a number"):
        after_typing(**typed)
