import pickle
import subprocess
import sys

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.markup import join, tag
from dragonwidgets.words import (
    _,
    _n,
    all_of,
    day,
    decimal,
    in_a_row,
    languages,
    listed,
    local,
    percent,
    reason,
    speaking,
    spelt,
)

TURNS = ("{count} turn", "{count} turns")


@pytest.fixture
def own_catalogues(tmp_path, monkeypatch):
    italian, hebrew = Catalog("it", language_team="Italiano"), Catalog("he")
    italian.add("{name} & co.", "<{name}> e soci")
    italian.add("Mind {name}.", "Attenti a {nome}.")
    italian.add(TURNS, ("un turno", *["{count} turni"] * (italian.num_plurals - 1)))
    hebrew.add("{name} & co.", "{name} ושות")
    for catalogue in (italian, hebrew):
        with (tmp_path / f"{catalogue.locale}.po").open("wb") as file:
            write_po(file, catalogue)
    monkeypatch.setenv("DRAGONWIDGETS_WORDS", str(tmp_path))
    languages.names.cache_clear()
    yield
    languages.names.cache_clear()
    languages.language.cache_clear()


def test_a_message_is_english_until_it_is_shown(own_catalogues):
    error = pickle.loads(pickle.dumps(OptionError(_("{name} & co.", name="<b>{x}"))))
    with speaking("it"):
        assert str(error) == "<b>{x} & co."
        assert local(reason(error)) == "<<b>{x}> e soci"
        assert join(reason(error)) == "&lt;&lt;b&gt;{x}&gt; e soci"
        assert join(_("{name} & co.", name=tag("i", "A"))) == "&lt;<i>A</i>&gt; e soci"
    assert local(reason(error)) == str(error)
    assert languages.names()["it"] == "Italiano"


def test_counts_numbers_lists_and_days_follow_the_language(own_catalogues):
    texts = [_n(*TURNS, 1), _n(*TURNS, 12345), spelt(2), decimal(1.25, 2), percent(0.5, 1)]
    texts += [all_of("ABC"), day(1798718400)]
    assert texts == ["1 turn", "12,345 turns", "two", "1.25", "50.0%", "A, B and C", "31 Dec"]
    with speaking("it"):
        italian = ["un turno", "12.345 turni", "2", "1,25", "50,0%", "A, B e C", "31 dic"]
        assert list(map(local, texts)) == italian


def test_a_translation_with_other_blanks_is_named_and_left_in_english(own_catalogues, caplog):
    with speaking("it"):
        assert local(_("Mind {name}.", name="Bo")) == "Mind Bo."
    assert "its blanks differ in name, nome" in caplog.text


def test_a_name_or_a_sign_cannot_turn_a_sentence_round(own_catalogues):
    assert local(_("{name} & co.", name="نور")) == "\u2068نور\u2069 & co."
    with speaking("he"):
        assert local(_("{name} & co.", name="Bo!")) == "\u2068Bo!\u2069 ושות"
        assert local(_("{name} & co.", name=-2)).startswith("\u2066")


def test_chinese_has_its_own_comma_and_no_space_after_a_full_stop():
    with speaking("zh"):
        assert local(in_a_row(_("You win!"), listed("AB"), "C")).endswith("\uff01A、B C")


def test_the_first_language_that_there_is_counts(own_catalogues):
    assert languages.first_known(["", "tlh", " IT-ch", "en"]) == "it"
    assert languages.first_known(["../it", "tlh"]) == "en"


def test_headless_play_does_without_babel():
    code = "import dragonwidgets as dw, sys; dw.Match('goose', seats=['hunter'] * 2).play();"
    subprocess.run([sys.executable, "-c", f"{code} assert 'babel' not in sys.modules"], check=True)
