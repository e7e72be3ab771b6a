"""Gives each part of JSON, or of Python's mappings and lists, one fate: jump, note, or refused."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import Any, NamedTuple

from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.rulebook.board_file.entries import Column, WrittenJump, as_whole
from dragonwidgets.rulebook.board_file.words import (
    FROM,
    heads_kinds,
    is_kind,
    kind_named,
    names_jumps,
    pairs_in,
)
from dragonwidgets.words import _, in_a_row, reason

_MOST_DEPTH = 4

Item = tuple[Any, Any]
Items = Sequence[Item]


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _is_word(key: object) -> bool:
    return isinstance(key, str) and bool(re.search(r"[^\W\d]", key))


def _may_hold_jumps(key: object, value: object) -> bool:
    """Whether an item has jumps of its own, which would be lost if it were taken for a note."""
    if not _is_word(key):
        return True
    if isinstance(value, str):
        numbered = re.search(r"\d", str(key)) and isinstance(as_whole(value), int)
        return bool(numbered or (names_jumps(str(key)) and re.search(r"\d\D+\d", value)))
    return is_list(value) and names_jumps(str(key))


class _Within(NamedTuple):
    """What is known at one level of the nesting."""

    place: str  # the file's name, if there is a file
    squares: int
    kind: str = ""
    depth: int = 0
    listed: bool = False  # below a list, or a key that names jumps

    def entry(self, first: object, second: object) -> WrittenJump:
        where = _("The jump {first}: {second}", first=quote(first), second=quote(second))
        return WrittenJump(self._placed(where), first, second, kind=self.kind)

    def _placed(self, words: str) -> str:
        return in_a_row(self.place, words, between=": ")

    def _refusal(self, words: str) -> OptionError:
        return OptionError(self._placed(words))

    def _not_jumps(self, value: object) -> OptionError:
        words = _(
            "jumps must be True, a mapping such as {example}, or the path of a CSV or JSON "
            "file, not {given}."
        )
        return self._refusal(words.filled(example="{3: 25, 17: 5}", given=quote(value)))

    def read(self, value: object) -> Iterator[WrittenJump]:
        if not isinstance(value, Iterable) or not is_list(value) or self.depth > _MOST_DEPTH:
            raise self._not_jumps(value)
        whole = value.items() if isinstance(value, Mapping) else value
        if len(parts := list(islice(whole, self.squares + 1))) > self.squares:
            raise self._refusal(
                _("A board has room for {limit} jumps, and no more.", limit=self.squares - 1)
            )
        if isinstance(value, Mapping):
            yield from self._mapping(parts)
            return
        for part in parts:
            pair = list(islice(part, 3)) if is_list(part) and not isinstance(part, Set) else []
            if isinstance(part, Mapping):
                yield from self._replace(depth=self.depth + 1, listed=True).read(part)
            elif len(pair) == 2:
                yield self.entry(*pair)
            else:
                raise self._not_jumps(value)

    def _mapping(self, items: Items) -> Iterator[WrittenJump]:
        """Reads one jump, such as {"from": 3, "to": 25}, or else a board or a part of one."""
        pairs = pairs_in([str(key) for key, _value in items])
        used = {column for pair in pairs for column in (pair.first, pair.second)}
        if any(is_list(items[column][1]) for column in used):
            raise self._refusal(_("The starts and ends are listed apart. Pair them: [[3, 25]]."))
        others = [item for column, item in enumerate(items) if column not in used]
        holds_more = any(
            _may_hold_jumps(k, v) or (is_list(v) and not self.listed) for k, v in others
        )
        if not pairs or holds_more:
            for pair in pairs:
                self._refuse_other_ends(items[pair.first], items[pair.second], pair.first_is)
            stated = [v for k, v in others if isinstance(v, str) and heads_kinds(str(k))]
            within = self._replace(kind=next(filter(None, map(kind_named, stated)), self.kind))
            for key, value in others:
                yield from within.item(key, value, others)
            return
        texts = {Column(0, k): v for k, v in others if isinstance(v, str) and v and not pairs[1:]}
        for first, second, first_is, kind in pairs:
            entry = self.entry(items[first][1], items[second][1])
            yield entry._replace(first_is=first_is, kind=kind or self.kind, words=texts)

    def _refuse_other_ends(self, start: Item, end: Item, first_is: str) -> None:
        """Beside other jumps, a start and an end can only be those of the board itself."""
        ends = as_whole(start[1]), as_whole(end[1])
        if first_is != FROM or ends not in ((0, self.squares), (1, self.squares)):
            raise self._refusal(
                _(
                    "{given} stands beside other jumps. If it is a jump, list it with them. "
                    "This board runs from 1 to {squares}, and its jumps are all that can be "
                    "set.",
                    given=quote(dict([start, end])),
                    squares=self.squares,
                )
            )

    def item(self, key: Any, value: Any, items: Items) -> Iterator[WrittenJump]:
        """Reads an item of a board. Text under a word is a title or a note, and is left out."""
        if not _is_word(key):
            yield self.entry(key, value)
        elif is_list(value):
            self._refuse_other_lists(key, value, items)
            kind, listed = kind_named(key) or self.kind, self.listed or names_jumps(key)
            yield from self._replace(kind=kind, depth=self.depth + 1, listed=listed).read(value)
        elif not isinstance(value, str):
            raise self._refusal(
                _(
                    "{key}: {given} is not a jump. This board has {squares} squares, and its "
                    "jumps are all that can be set.",
                    key=quote(key),
                    given=quote(value),
                    squares=self.squares,
                )
            )
        elif is_kind(key) or _may_hold_jumps(key, value):
            yield self.entry(key, value)  # which is refused, as no two squares

    def _refuse_other_lists(self, key: str, value: Any, items: Items) -> None:
        """Refuses numbers that are not in pairs, and an odd name beside the snakes and ladders."""
        first = next(iter(value), None) if isinstance(value, list | tuple) else ()
        unpaired = first is not None and not is_list(first)
        beside = any(names_jumps(str(other)) for other, _value in items) and first is not None
        if not names_jumps(key) and (unpaired or (beside and value != {})):
            raise self._refusal(
                _(
                    "The key {key} holds {given}, and is no kind of jump. Take it out: a "
                    'board file has only "ladders" and "snakes", or "jumps".',
                    key=quote(key),
                    given=quote(value),
                )
            )


def read_nested(value: object, squares: int) -> Iterator[WrittenJump]:
    return _Within("", squares).read(value)


def read_json(text: str, name: str, squares: int) -> Iterator[WrittenJump]:
    def without_repeats(items: list[tuple[str, object]]) -> dict[str, object]:
        found: dict[str, object] = {}
        for key, value in items:
            if found.setdefault(key, value) is not value:
                raise ValueError(_("it has the key {key} twice", key=quote(key)))
        return found

    try:
        value = json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise OptionError(
            _("{name} is not valid JSON: {reason}.", name=name, reason=reason(error))
        ) from None
    return _Within(name, squares).read(value)
