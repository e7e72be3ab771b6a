from urllib.parse import parse_qs

import pytest

import dragonwidgets as dw
from dragonwidgets.pages.links import read_link, write_link
from dragonwidgets.pages.setup_form import explain


def read(query):
    return read_link(parse_qs(query, keep_blank_values=True))


@pytest.mark.parametrize(
    "query",
    [
        "game=royal-race&seats=human,expert&names=A,+Jr&names=%3Cb%3E&safe_cells=true&coach=true",
        "game=dragon-wheel&mode=snakes&seats=human,random,human&jumps=3-25,17-5&speed=1.5&room=true",
        "game=dragon-wheel&mode=snakes&seats=human,human&enter_on=1,6&jumps=true",
        "game=dragon-wheel&mode=snakes&seats=human,human&sides=5,2&jumps=none&speed=1000",
    ],
)
def test_a_link_survives_reading_and_writing(query):
    added = (
        "utm_source fbclid igshid igsh mc_cid mc_eid _hsenc _hsmi authuser si s ref usp mibextid"
        " code state from feed zoom"
    )
    assert write_link(read(query + "".join(f"&{name}=1" for name in added.split()))) == query


def test_a_bare_link_is_the_usual_game_and_a_room_is_all_people():
    assert read("game=royal-race").match.seats == dw.Match("royal-race").seats
    assert all(seat.is_human for seat in read("game=royal-race&room=1").match.seats)
    assert read("game=ludo-dash&names=Ana,Bo").match.names == ("Ana", "Bo")


@pytest.mark.parametrize(
    ("seats", "opened"),
    [
        ("human,furthest,hunter,expert", "human,human,hunter,expert"),
        ("random,,human", "human,human"),
        ("random,random,hunter", "human,human,hunter"),
        ("human,random,human", "human,random,human"),
    ],
)
def test_a_room_always_has_a_seat_for_a_friend(seats, opened):
    match = read(f"game=royal-race&room=true&seats={seats}").match
    assert ",".join(seat.player for seat in match.seats) == opened


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=snakes-and-ladders&jumps=board.csv", "squares such as"),
        ("game=ludo-dash&seats=human,os.system", "Unknown seat"),
        ("game=ludo-dash&captures=maybe", "true or false"),
        ("game=ludo-dash&tokens=1e9", "must be a number"),
        ("game=ludo-dash&speed=0", "0.1 to 1,000"),
        ("game=ludo-dash&toolbr=1", "Did you mean 'toolbar'"),
        ("game=ludo-dash&sead=1", "Did you mean 'seed'"),
        ("game=dragon-wheel&node=snakes", "Did you mean 'mode'"),
        ("game=ludo-dash&Room=1", "Did you mean 'room'"),
        ("game=ludo-dash&players=3", "Did you mean 'seats'"),
        ("game=ludo-dash&dice=6", "Unknown option"),
        ("game=ludo-dash&seats=human,human,human,human,human", "but seats lists more"),
        ("game=ludo-dash&mode=snakes", "Only Dragon Wheel"),
        ("game=ludo-dash&room=1&seed=4", "dice to come"),
        ("game=ludo-dash&names=a,b,c,d,e", "2 to 4 players"),
    ],
)
def test_a_bad_link_is_refused(query, message):
    with pytest.raises(dw.OptionError, match=message):
        read(query)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("seats=human&seats=&seats=human&seats=human", ("Red", "Yellow", "Blue")),
        ("seats=,human,random,&names=,Bo,,&opposite=true", ("Bo", "Blue")),
        ("seats=human,human,human&opposite=true", ("Red", "Green", "Yellow")),
        ("sides=2,0", ("Yellow", "Red")),
    ],
)
def test_people_keep_the_colours_that_they_pick(query, names):
    assert read(f"game=ludo-dash&{query}").match.names == names


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ("safe_cells=true", "safe_cells", "Tick “Landing on a rival sends it to its yard” too"),
        ("capture_bonus=true", "capture_bonus", "Tick “Landing on a rival"),
        ("three_sixes=true", "three_sixes", "Tick “A 6 rolls again” too"),
        ("blockades=true", "blockades", "Set “Tokens each” to 2"),
        ("jumps=true", "jumps", "Set “Game” to Snakes & Ladders"),
        ("mode=snakes&safe_cells=true", "safe_cells", "no starts or stars"),
        ("captures=true&enter_on=1,2,3,4,5,6", "captures", "Change “Leave the yard on”"),
        ("seats=human&seats=&seats=", "seats", "needs two players"),
        ("names=a%09b&names=c", "seats", "no tab"),
    ],
)
def test_a_mistake_in_the_form_is_told_in_its_labels_at_its_field(query, field, words):
    sent = parse_qs(f"game=dragon-wheel&{query}", keep_blank_values=True)
    with pytest.raises(dw.OptionError) as caught:
        read_link(sent)
    mistake = explain(caught.value, sent)
    assert mistake.field == field
    assert words in mistake.words
    assert "=" not in mistake.words
