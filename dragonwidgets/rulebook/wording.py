"""How a game is played, in sentences that are made from its rules."""

from collections.abc import Mapping, Sequence
from math import comb

from dragonwidgets.engine.drawing.squares import Square, inscribed, is_cut_short, sign
from dragonwidgets.engine.moves import USUAL_DIE, YARD, Faces
from dragonwidgets.engine.rules import BaseRules, drawn_jumps, signposts
from dragonwidgets.engine.state import Move, Rules
from dragonwidgets.rulebook.house_rules import ANY, HOUSE_RULES, Topic
from dragonwidgets.rulebook.making import changed

TWO_DICE: Faces = tuple((total, 6 - abs(total - 7)) for total in range(2, 13))

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def two_sided_dice(faces: Faces) -> int | None:
    """How many of them the roll is the sum of, if it is."""
    count = len(faces) - 1
    return (
        count
        if count <= 6 and faces == tuple((n, comb(count, n)) for n in range(count + 1))
        else None
    )


def _one_of(words: Sequence[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} or {last}" if others else last


def a_roll(rolls: Sequence[int]) -> str:
    """Such as "a 6", "an 8", or "a 1, 2 or 6"."""
    article = "an" if rolls[0] in (8, 11, 18, *range(80, 90)) else "a"
    return f"{article} {_one_of(rolls)}"


def any_roll_enters(rules: BaseRules) -> bool:
    return set(rules.enter_on) >= {roll for roll in rules.rolls if roll > 0}


def the_die(faces: Faces) -> str:
    """What is rolled, as the object of "roll"."""
    rolls = [roll for roll, _ in faces]
    if faces == USUAL_DIE:
        return "the die"
    if faces == TWO_DICE:
        return "two dice, and add them"
    if (count := two_sided_dice(faces)) and count > 1:
        return f"{_COUNTS[count]} dice, and count the white tips that point up: 0 to {count}"
    in_a_run = rolls == list(range(rolls[0], rolls[-1] + 1))
    numbers = f"{rolls[0]} to {rolls[-1]}" if in_a_run or len(rolls) > 8 else _one_of(rolls)
    uneven = len({weight for _, weight in faces}) > 1
    return f"the spinner, which gives {numbers}{', some more often than others' * uneven}"


def _jumping(rules: BaseRules) -> str:
    ends = list(signposts(rules).values())
    figures = "Go up a ladder from its foot, and down a snake from its head."
    sentences = [figures] * bool(drawn_jumps(rules))
    sentences += [f"A sign such as {sign(end)} takes you to that square." for end in ends if end][
        :1
    ]
    sentences += [f"The sign {sign(0)} sends you back to your yard."] * (0 in ends)
    return " ".join(sentences)


def _terms(rules: BaseRules, printed: bool = False) -> dict[str, object]:
    """The fields of the house rules' wording. A `printed` board has simpler marks and dice."""
    spec = rules.spec
    rosettes = spec.look == "inlaid" and not printed
    throw = f"Roll {the_die(rules.faces)}"
    if printed and (coins := two_sided_dice(rules.faces)):
        throw = f"Toss {_COUNTS[coins]} coin{'s' * (coins > 1)}, and count the heads"
    teams = {1: "your token", 2: "both your tokens"}
    safe_mark = "a rosette that rivals can reach" if rosettes else "a star"
    goal = f"square {rules.last + 1}" if spec.numbered else "the goal"
    return {
        "tokens": rules.tokens,
        "goal_cells": _COUNTS[rules.goal_cells],
        "jumping": _jumping(rules),
        "jump": "jump" if signposts(rules) else "ladder or snake",
        "backwards": " A minus moves it back, at most to your yard." * (rules.rolls[0] < 0),
        "or_else": "Failing that, " * rules.clear_start,
        "or_lastly": "Failing that, " * (rules.clear_start or rules.must_enter),
        "tries": _COUNTS[rules.tries],
        "six": rules.top,
        "a_six": a_roll([rules.top]),
        "the_die": the_die(rules.faces),
        "throw": throw,
        "entry": "any roll" if any_roll_enters(rules) else a_roll(rules.enter_on),
        "way_in": "and moves that far" if rules.walk_in else "onto your first cell",
        "piece": "a token" if rules.tokens > 1 else "your token",
        "team": teams.get(rules.tokens, f"all {_COUNTS[rules.tokens]} of your tokens"),
        "steps": "squares" if spec.numbered else "cells, along the arrows",
        "goal": "a goal cell" if rules.goal_cells else goal,
        "safe_cells": "starts and stars" if spec.safe_starts else "the marked cells",
        "a_safe_cell": safe_mark + " or a start" * spec.safe_starts,
        "an_again_cell": "a rosette" if rosettes else "a round arrow",
    }


def _worded(wording: Mapping[object, str], value: object, terms: Mapping[str, object]) -> str:
    return wording.get(value, wording.get(ANY, "")).format_map(terms)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def rule_words(rules: BaseRules, name: str, value: object) -> str:
    """Such as "a 6 rolls again", with this value of that house rule."""
    return _worded(HOUSE_RULES[name].line, value, _terms(rules))


def changes_in_words(rules: Rules) -> list[str]:
    """A phrase for each house rule that is not the game's own."""
    return [rule_words(rules, name, value) for name, value in changed(rules).items()]


def how_to_play(rules: BaseRules, *, printed: bool = False) -> list[str]:
    terms = _terms(rules, printed)
    topics: dict[Topic, list[str]] = {topic: [] for topic in Topic}
    for name, rule in HOUSE_RULES.items():
        if rule.matters(rules) and (words := _worded(rule.text, getattr(rules, name), terms)):
            topics[rule.topic].append(words)
    causes = topics[Topic.ROLL_AGAIN_AFTER]
    if rules.spec.again:
        causes.append(f"landing on {terms['an_again_cell']}")
    if causes:
        topics[Topic.ROLL_AGAIN_AFTER] = [f"Roll again after {_one_of(causes)}."]
    if rules.most_missed:
        cost = "a turn" if rules.most_missed == 1 else "as many turns as it shows"
        topics[Topic.MISSING].append(f"End a move on an hourglass, and you miss {cost}.")
    topics[Topic.PASSING].append("If you cannot move, your turn passes.")
    return [capital(sentence) for sentences in topics.values() for sentence in sentences]


def who_plays(rules: BaseRules) -> str:
    """Says how many a printed board is for, and how many tokens they need."""
    players = _COUNTS[rules.players]
    if rules.players > 2:
        players = f"two {'or' if rules.players == 3 else 'to'} {players}"
    tokens = f"{_COUNTS[rules.tokens]} token{'s' * (rules.tokens > 1)}"
    return f"This game is for {players} players, with {tokens} each."


def turns_in_words(turns: int) -> str:
    return "a turn" if turns == 1 else f"{_COUNTS[turns]} turns"


def square_words(square: Square) -> str:
    """All that a square says and does."""
    deeds = [] if square.jump is None else [f"go to {square.jump or 'the start'}"]
    deeds += [f"miss {turns_in_words(square.miss)}"] if square.miss else []
    does = capital(", and ".join(deeds + ["roll again"] * square.again))
    return " · ".join(filter(None, [square.label and f"\u2068{square.label}\u2069", does]))


def labels_in_words(rules: BaseRules, *, cut_short: bool = False) -> list[str]:
    """Each label, after the numbers of its squares; or only those that their squares cut short."""
    path, places = rules.spec.paths[0], dict[str, list[str]]()
    for at, square in inscribed(rules).items():
        if square.label and (is_cut_short(square) or not cut_short):
            numbers = places.setdefault(f"\u2068{square.label}\u2069", [])
            numbers += [str(path.index(at) + 1)] if rules.spec.numbered else []
    return [f"{', '.join(at)}: {label}" if at else label for label, at in places.items()]


def place_words(rules: BaseRules, progress: int) -> str:
    if progress == YARD:
        return "yard"
    if progress < rules.goal:
        return str(progress + 1)
    return f"goal {progress + 1 - rules.goal}" if rules.goal_cells else "goal"


def move_words(rules: BaseRules, move: Move | None) -> str:
    """Tokens and cells count from 1, as they do on the boards."""
    if move is None:
        return "pass"
    way = f"{place_words(rules, move.start)} → {place_words(rules, move.end)}"
    return f"token {move.token + 1}: {way}{', capturing' * bool(move.captures)}"
