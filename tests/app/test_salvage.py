"""Seeded damage to a store's file, and what a new start makes of it."""

import asyncio
import hashlib
import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from time import time
from typing import NamedTuple

import pytest

import dragonwidgets as dw
from dragonwidgets.hosts.server.store.damage.pages import Pages
from dragonwidgets.hosts.server.store.database import Store
from dragonwidgets.table.keeping.kept import Kept, KeptClass, Saved, StoreError, Summary
from dragonwidgets.table.keeping.ledger import Ledger, entries_between, opening_entry, seat_entry
from dragonwidgets.table.seatings.plan import Plan

PAGE = 4096
TABLE_LEAF, TABLE_INNER, INDEXES = 13, 5, (2, 10)
MATCHES = 30


def key(*words):
    return hashlib.md5(repr(words).encode()).hexdigest()


def log_of(number):
    """A fifth are rooms, the first four are classes' tables, and two overflow their pages."""
    match = dw.Match("ludo-dash", seats=["hunter"] * 2, seed=number)
    played = match.copy()
    for _ in range(4 + number % 5):
        played.roll()
        played.move(next((move.token for move in played.legal_moves()), None))
    opening = opening_entry(match) | ({"round": 1} if number < 4 else {})
    padding = {"padding": "x" * {7: 5_000, 8: 11_000}.get(number, 0)}
    seats = [seat_entry(0, "Zoë", holder=key("visitor", number))] * (number % 5 == 4)
    return [json.dumps(e) for e in [opening | padding, *seats, *entries_between(match, played)]]


async def fill(store):
    for number in range(MATCHES):
        visitor, school = key("visitor", number), None
        if number < 4:
            pair = number // 2
            plan = Plan("game=ludo-dash", 2, tables=[key(2 * pair), key(2 * pair + 1)])
            code, teacher = "BCDF" + "GH"[pair], key("teacher", pair)
            school = KeptClass(key("class", pair), code, teacher, "Ludo", plan.to_json(), time())
        host = visitor if number % 5 == 4 else None
        kept = Kept(key(number), "ludo-dash", {"speed": 2}, host, time(), Summary(1))
        await store.save(Saved(kept, log_of(number), [visitor], None, school))


class Holding(NamedTuple):
    """All that one visitor finds in a store."""

    matches: list
    classes: list


async def holdings(store):
    async def match(kept):
        return kept.id, kept.board, kept.host, await store.log(kept.id)

    found = {}
    for visitor in [key("visitor", number) for number in range(MATCHES)]:
        listed = [kept.id for kept, _ in await store.unfinished(visitor)]
        found[visitor] = Holding([await match(await store.find(each)) for each in listed], [])
    for teacher in [key("teacher", pair) for pair in range(2)]:
        found[teacher] = Holding([], [kept[:5] for kept in await store.classes(teacher)])
    return found


class Sample:
    def __init__(self, folder):
        async def make():
            with closing(Store(folder)) as store:
                await fill(store)
                return store.path.read_bytes(), await holdings(store)

        self.data, self.holdings = asyncio.run(make())

    def pages(self, *kinds):
        """Where the pages of these kinds begin."""
        return [at for at in range(PAGE, len(self.data), PAGE) if self.data[at] in kinds]

    def with_bytes(self, at, new):
        return self.data[:at] + new + self.data[at + len(new) :]

    def flipped(self, at, dice):
        return self.with_bytes(at, bytes([self.data[at] ^ dice.randrange(1, 256)]))

    def used_bytes(self, *kinds):
        return [at for p in self.pages(*kinds) for at in range(p, p + PAGE) if self.data[at]]

    async def start_on(self, data, folder):
        """Returns whose holdings have changed, who is told so, and what everybody now has."""
        for file in folder.iterdir():
            file.unlink()
        (folder / "matches.sqlite").write_bytes(data)
        with closing(Store(folder)) as store:
            for _ in range(2):
                await store.check()
                await store.save(Saved(Kept("new", "ur", {}, None, time()), ["{}"], [], None))
            assert len(list(folder.glob("damaged-*.sqlite"))) <= 1, "the new store is unsound"
            found = await holdings(store)
            changed = {who for who, held in found.items() if held != self.holdings[who]}
            return changed, set(filter(store.copies.for_visitor, found)), found


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return Sample(tmp_path_factory.mktemp("sample"))


async def test_a_byte_in_an_index_or_an_inner_page_loses_nothing(sample, tmp_path):
    dice = random.Random(1)
    places = dice.sample(sample.used_bytes(*INDEXES), 30) + sample.pages(*INDEXES)[:4]
    for at in places + dice.sample(sample.used_bytes(TABLE_INNER), 6):
        changed, told, _ = await sample.start_on(sample.flipped(at, dice), tmp_path)
        assert (changed, told) == (set(), set()), at


async def test_a_byte_in_the_header_or_the_schema_loses_nothing(sample, tmp_path):
    dice = random.Random(2)
    schema = [at for at in range(100, PAGE) if sample.data[at]]
    for at in [0, *range(16, 22), 31, 35, 39, 47, 55, 59, 60, 100, *dice.sample(schema, 15)]:
        assert (await sample.start_on(sample.flipped(at, dice), tmp_path))[0] == set(), at
    for version in (0, 1, 100):
        changed, told, _ = await sample.start_on(sample.with_bytes(63, bytes([version])), tmp_path)
        assert (changed, told) == (set(), set()), version


async def test_a_byte_in_a_table_is_told_of_unless_it_only_changes_one_value(sample, tmp_path):
    dice = random.Random(3)
    headers = [page + dice.randrange(12) for page in dice.sample(sample.pages(TABLE_LEAF), 12)]
    for at in headers + dice.sample(sample.used_bytes(TABLE_LEAF), 30):
        changed, told, found = await sample.start_on(sample.flipped(at, dice), tmp_path)
        assert len(changed - told) <= 1, at
        for who in changed - told:
            lengths = [len(match[-1]) for match in sample.holdings[who].matches]
            assert [len(match[-1]) for match in found[who].matches] == lengths, at


@pytest.mark.slow
async def test_a_wiped_page_costs_only_its_own_rows_and_their_owners_are_told(sample, tmp_path):
    for at in range(0, len(sample.data), PAGE):
        page = sample.data[at : at + PAGE]
        changed, told, found = await sample.start_on(sample.with_bytes(at, bytes(PAGE)), tmp_path)
        for who in changed - told:  # the end of a long entry, which is told of at its link
            with pytest.raises(dw.RecordError):
                Ledger.replay(found[who].matches[0][-1])
        if page[0] == TABLE_LEAF and b'{"do"' in page:
            numbers = [n for n in range(MATCHES) if key(n).encode() in page]
            owners = {key("visitor", n) for n in numbers}
            assert changed == owners, at
            assert told == owners | {key("teacher", n // 2) for n in numbers if n < 4}, at
        elif page[0] != 0 and b'"link"' not in page:  # no part of a log, and no class
            assert changed == set(), at


async def test_a_truncated_file_keeps_what_it_still_has_and_all_who_lost_are_told(sample, tmp_path):
    dice, size = random.Random(4), len(sample.data)
    for length in [0, 1, 99, PAGE, size - PAGE, size - 1, *dice.sample(range(size), 12)]:
        changed, told, _ = await sample.start_on(sample.data[:length], tmp_path)
        assert changed <= told, length
        if length > size * 0.8:
            assert len(changed) < MATCHES / 2, length


@pytest.mark.parametrize("place", [0, 32], ids=["match", "number"])
async def test_an_entry_with_a_damaged_key_finds_its_place(sample, tmp_path, place):
    at = sample.data.index(key(9).encode() + b'\x03{"do"') + place
    for byte in (b"\x02", b"\x70", b"\xff"):
        changed, told, _ = await sample.start_on(sample.with_bytes(at, byte), tmp_path)
        assert (changed, told) == (set(), set())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (key(9) + "ludo-dash", key(9) + "ludo-dish"),
        (key(9) + 'ludo-dash{"speed"', key(9) + 'ludo-dash{"spend"'),
        (key(9) + "ludo-dash{", key(9) + "ludo-dash("),
        (key(9) + "ludo-dash", "0" + key(9)[1:] + "ludo-dash"),
        (key("class", 0) + "BCDFG", "-" + key("class", 0)[1:] + "BCDFG"),
        (key(1) + key("class", 0), key(1) + "-" + key("class", 0)[1:]),
    ],
    ids=["board", "option", "view", "match id", "class id", "class of a table"],
)
async def test_a_damaged_row_is_made_again_from_the_others(sample, tmp_path, before, after):
    assert sample.data.count(before.encode()) == 1
    data = sample.data.replace(before.encode(), after.encode())
    assert (await sample.start_on(data, tmp_path))[:2] == (set(), set())


async def test_a_table_that_is_damaged_in_its_plan_stays_with_its_class(sample, tmp_path):
    data = sample.data.replace(f'"{key(1)}"]'.encode(), f'"{key(99)}"]'.encode())
    *_, found = await sample.start_on(data, tmp_path)
    ((*_, plan),) = found[key("teacher", 0)].classes
    assert key(1) in Plan.from_json(plan).tables


async def test_a_lost_class_takes_its_tables_along_and_only_its_people_are_told(sample, tmp_path):
    changed, told, found = await sample.start_on(
        sample.data.replace(b'"size"', b'"sise"', 1), tmp_path
    )
    assert (changed, len(told)) == (told, 3)
    assert all(found[who] == Holding([], []) for who in told)


@pytest.mark.parametrize("page_size", [512, PAGE, 65_536])
async def test_what_was_deleted_does_not_come_back(sample, tmp_path, page_size):
    (path := tmp_path / "matches.sqlite").write_bytes(sample.data)
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.executescript(
            f"PRAGMA page_size = {page_size}; VACUUM; PRAGMA secure_delete = OFF;"
            f"PRAGMA foreign_keys = ON; DELETE FROM matches WHERE id != '{key(8)}';"
        )
    *_, found = await sample.start_on(b"X" + path.read_bytes()[1:], tmp_path)
    left = {who: held for who, held in found.items() if held.matches}
    assert left == {key("visitor", 8): sample.holdings[key("visitor", 8)]}


async def test_rows_come_through_with_their_options_and_dates(sample, tmp_path):
    def dump():
        with closing(sqlite3.connect(tmp_path / "matches.sqlite")) as sql:
            return {line for line in sql.iterdump() if "'new'" not in line}

    await sample.start_on(sample.data, tmp_path)
    sound = dump()
    await sample.start_on(sample.with_bytes(0, b"X"), tmp_path)
    assert dump() == sound


@pytest.mark.parametrize("page_size", [512, PAGE])
def test_pages_give_the_rows_that_sqlite_wrote(page_size):
    """The lengths pass each point at which a row spills onto further pages in another way."""
    lengths = [n * (page_size - 4) + more for n in (1, 2) for more in range(-50, 520)]
    numbers = [None, 0, 1, 0.5, *(sign * 2**bits for bits in range(63) for sign in (1, -1))]
    rows = [(value,) for value in [*numbers, *(f"{n:é>{n // 2}}" + "x" * (n % 2) for n in lengths)]]
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.executescript(f"PRAGMA page_size = {page_size}; CREATE TABLE t (value)")
        sql.executemany("INSERT INTO t VALUES (?)", rows)
        pages = Pages.of(sql.serialize())
    assert [row for _, row in sorted(each for each in pages.rows if len(each[1]) == 1)] == rows
    assert pages.spoilt == set()


async def test_a_newer_store_is_left_alone_even_if_it_is_damaged(sample, tmp_path):
    data = sample.with_bytes(63, b"\x05")[: 3 * PAGE]
    with pytest.raises(StoreError, match="upgrade"):
        await sample.start_on(data, tmp_path)
    assert [file.read_bytes() for file in tmp_path.glob("*.sqlite")] == [data]


async def test_a_rescue_that_fails_leaves_the_file_as_it_is(sample, tmp_path, monkeypatch):
    def refuse(path, target, replace=Path.replace):
        if target.name == "matches.sqlite":
            raise OSError(28, "No space left")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(StoreError, match="No space left"):
        await sample.start_on(data := sample.with_bytes(0, b"X"), tmp_path)
    assert [f.read_bytes() for f in tmp_path.iterdir() if f.stem != "server"] == [data]
