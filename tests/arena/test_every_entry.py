"""Over generated downloads: every entry has exactly one fate, and every owner one row."""

import random

import pytest

from dragonwidgets.arena.hand_ins.reading.download import read_hand_ins
from dragonwidgets.arena.hand_ins.reading.inventory import Fate
from tests.arena.cohort import BOT, written, zipped

NAMES = ["Ann Lee", "Ann Lee", ". Dot", "Koń", "o_neil", "李", "env", "~x", "lib", "a.b"]
LOOSE = [
    *("bot.py", "bot (1).py", "bot.py.txt", "bot-checkpoint.ipynb", "helpers.py", "pyvenv.cfg"),
    *("w-checkpoint.json", "report.pdf", "Thumbs.db", ".hidden", "broken.zip", "work.zip"),
]
NESTED = [".git/HEAD", "env/pyvenv.cfg", "env/bin/x.py", "data/w.json", ".cache/w", "lib/y.py"]
STRAYS = ["marks.xlsx", ".DS_Store", "__MACOSX/._a", ".git/config", "venv/pyvenv.cfg"]
# Each makes the path of a student's file from their name, their number and the file's own two.
LAYOUTS = {
    "moodle": "{0}_{1}_assignsubmission_file/{2}",
    "flat moodle": "{0}_{1}_assignsubmission_file_{2}",
    "canvas": "{0}_{1}_{3}_{2}",
    "anonymous canvas": "LATE_anon_x{1}_{3}_{2}",
    "blackboard": "Ur bot_{1}_attempt_2026-03-01-10-00-00_{2}",
    "gradescope": "submission_{1}/{2}",
    "nbgrader": "submitted/{1}/{2}",
    "plain": "{0} {1}/{2}",
}


def generated(layout, chance):
    """Each file holds its owner's number and its own, so that it can be found again."""
    files, owners, numbers = {}, set(), iter(range(50_000, 60_000))
    for owner, name in enumerate(chance.sample(NAMES, chance.randint(2, 7)), 1000):
        owners.add(str(owner))
        choices = LOOSE + NESTED * ("/{2}" in LAYOUTS[layout])
        for file in chance.sample(choices, chance.randint(1, 5)):
            text = f"{BOT}# {owner} {(number := next(numbers))}"
            inner = {"bot.py": f"{text} a", "x/.DS_Store": f"{text} b", "w": f"{text} c"}
            path = LAYOUTS[layout].format(name, owner, file, number)
            files[path] = inner if file == "work.zip" else text
    files |= {stray: f"# nobody {stray}" for stray in chance.sample(STRAYS, 2)}
    wrapper = chance.choice(["", "download/"])
    return {wrapper + path: content for path, content in files.items()}, owners


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(4))
def test_every_entry_has_one_fate_and_every_owner_one_row(tmp_path, layout, seed):
    files, owners = generated(layout, random.Random(f"{layout} {seed}"))
    packed = {path: zipped(its) if isinstance(its, dict) else its for path, its in files.items()}
    given = written(tmp_path, {"a.zip": zipped(packed)} if seed % 2 else packed)
    entries = {
        f"{path}/{inner}".rstrip("/"): text
        for path, its in files.items()
        for inner, text in (its if isinstance(its, dict) else {"": its}).items()
    }
    with read_hand_ins(given / "a.zip" if seed % 2 else given, layout.split()[-1]) as hand_ins:
        by_owner = {
            (each.id or each.name)[-4:]: {each.files.read(name).decode() for name in each.files}
            for each in hand_ins.students
        }
    assert (len(hand_ins.students), by_owner.keys()) == (len(owners), owners)
    for path, text in entries.items():
        (fate,) = [f for at, f in hand_ins.fates if f"{path}/".startswith(at.rstrip("/") + "/")]
        holders = [owner for owner, texts in by_owner.items() if text in texts]
        assert holders == ([text.split("# ")[1][:4]] if fate is Fate.USED else []), path
        assert fate is Fate.USED or fate.value in " ".join(hand_ins.remarks)
