"""Whose files are whose, in the shapes that course sites give them."""

import zipfile

import pytest

import dragonwidgets as dw
from dragonwidgets.arena.hand_ins.reading import download, listing
from dragonwidgets.arena.hand_ins.reading.download import read_hand_ins
from tests.arena.cohort import BOT, HELPED, HELPER, WRONG, notebook, written, zipped

ROSTER = """submission_7:
  :submitters:
  - :name: Student A
    :sid: 0123456
  - :name: Student B
    :sid: '2'
"""
# Each download, and each student in it: their id, the file to run, and their other files.
DOWNLOADS = {
    "moodle folders": (
        {
            "all/José_101_assignsubmission_file_/agent.py": BOT,
            "all/José_102_assignsubmission_file/hw.zip": zipped({"bot.py": BOT, "w.json": ""}),
            "all/José_102_assignsubmission_onlinetext/text.html": "",
            "all/B_C_103_assignsubmission_onlinetext/text.html": "",
            "__MACOSX/all/._x.py": "",
        },
        {
            "B_C": ["103", "", "text.html"],
            "José (101)": ["101", "agent.py"],
            "José (102)": ["102", "bot.py", "text.html", "w.json"],
        },
    ),
    "moodle files": (
        {"A_1_assignsubmission_file_x.py": HELPED, "A_1_assignsubmission_file_helpers.py": HELPER},
        {"A": ["1", "x.py", "helpers.py"]},
    ),
    "canvas": (
        {
            "a_LATE_1001_50001_bot-1.py": HELPED,
            "a_LATE_1001_50002_helpers-2.py": HELPER,
            "b_1002_50003_hw (1).ipynb.txt": notebook(BOT),
            "c_1003_text.html": "",
        },
        {
            "a": ["1001", "bot.py", "bot-1.py", "helpers-2.py", "helpers.py"],
            "b": ["1002", "hw (1).ipynb"],
            "c": ["1003", "", "text.html"],
        },
    ),
    "blackboard": (
        {
            "Ur_bot_a_x_attempt_2026-03-01-10-00-00_old.py": WRONG,
            "Ur_bot_a_x_attempt_2026-03-02-10-00-00_new.py": BOT,
            "Ur_bot_a_x_attempt_2026-03-02-10-00-00.txt": "Name: Student A (a_x)\r\nMore\r\n",
            "Ur_bot_b_x_attempt_2026-03-01-10-00-00_bot.py": BOT,
        },
        {"Student A": ["a_x", "new.py"], "b_x": ["b_x", "bot.py"]},
    ),
    "gradescope": (
        {
            "export/submission_7/bot.py": BOT,
            "export/submission_8/bot.py": BOT,
            "export/submission_metadata.yml": ROSTER,
        },
        {
            "Student A": ["0123456", "bot.py"],
            "Student B": ["2", "bot.py"],
            "submission_8": ["8", "bot.py"],
        },
    ),
    "nbgrader": (
        {"source/ps/x.ipynb": "", "submitted/a/ps/x.ipynb": "", "submitted/b/ps/timestamp.txt": ""},
        {"a": ["a", "ps/x.ipynb"], "b": ["b", "", "ps/timestamp.txt"]},
    ),
    "plain": (
        {
            "0123456.PY": HELPED,
            "helpers.py": HELPER,
            "test_all.py": BOT,
            "d.py": "",
            "b.zip": zipped({"b/main.py": BOT}),
            "c/essay.pdf": "",
            "marks.csv": "",
            "venv/pyvenv.cfg": "",
            "venv/x.py": BOT,
        },
        {
            "0123456": ["0123456", "0123456.PY", "helpers.py"],
            "b": ["", "b/main.py"],
            "c": ["", "", "essay.pdf"],
            "d": ["", "d.py"],
        },
    ),
    "one student's own": (
        {"x.py": HELPED, "helpers.py": HELPER, "data/w.json": ""},
        {"x": ["", "x.py", "data/w.json", "helpers.py"]},
    ),
}


def found_in(path):
    with read_hand_ins(path) as hand_ins:
        return {
            each.label: [each.id, each.main, *sorted(each.files.keys() - {each.main})]
            for each in hand_ins.students
        }


def only_student(folder, files):
    written(folder, {f"A_1_assignsubmission_file/{name}": text for name, text in files.items()})
    with read_hand_ins(folder) as hand_ins:
        (student,) = hand_ins.students
        return student, " ".join(note.words for note in student.notes)


@pytest.mark.parametrize(("files", "expected"), DOWNLOADS.values(), ids=DOWNLOADS)
def test_a_zip_and_its_folder_give_each_student_one_hand_in(tmp_path, files, expected):
    assert found_in(written(tmp_path / "folder", files)) == expected
    assert found_in(written(tmp_path, {"a.zip": zipped(files)}) / "a.zip") == expected


def test_ones_own_file_brings_its_folder_and_its_whole_package(tmp_path):
    written(tmp_path, {"mine/__init__.py": "", "mine/x.py": BOT, "w.json": ""})
    expected = ["", "mine/x.py", "mine/__init__.py", "w.json"]
    assert found_in(tmp_path / "mine" / "x.py") == {"x": expected}


def test_the_last_attempt_and_what_is_nobodys_are_told(tmp_path):
    with read_hand_ins(written(tmp_path, DOWNLOADS["blackboard"][0] | {"x.xlsx": ""})) as hand_ins:
        assert hand_ins.students[0].notes == (
            ("The last of 2 attempts counts: 2026-03-02-10-00-00.", False),
        )
        assert hand_ins.remarks == ["Left out, as nobody's hand-in: x.xlsx."]


@pytest.mark.parametrize(
    ("files", "main", "unclear"),
    [
        ({"bot.py": BOT, "bot_v2.py": WRONG}, "bot.py", True),
        ({"bot.py": BOT, "bot-1.py": WRONG}, "bot-1.py", True),
        ({"bot.py": BOT, "try.ipynb": notebook("from bot import bot")}, "bot.py", False),
        ({"bot.py": BOT, "try.ipynb": notebook("import bot as mine", WRONG)}, "bot.py", True),
        ({"x.py": BOT, "hw.ipynb": notebook("%run -i x.py")}, "hw.ipynb", False),
        ({"hw.ipynb": notebook(BOT), "hw.py": "# In[1]:\n" + BOT}, "hw.ipynb", False),
        ({"a.py": BOT, "copy/a.py": BOT}, "a.py", False),
        ({"base.py": WRONG, "mine.py": "import base\n" + BOT}, "mine.py", False),
        (
            {"hw.ipynb": notebook(BOT, "%%writefile o.py\n" + WRONG), "o.py": WRONG},
            "hw.ipynb",
            False,
        ),
        ({"hw.ipynb": notebook(BOT), "hw.py": WRONG}, "hw.ipynb", True),
        ({"bot.py": BOT, "bot (9).py": WRONG, "bot (10).py": BOT + " "}, "bot (10).py", True),
        ({"x.py": BOT, "z.zip": zipped({"x.py": WRONG})}, "x.py", True),
    ],
)
def test_which_file_is_meant(tmp_path, files, main, unclear):
    student, _ = only_student(tmp_path, files)
    assert (student.main, any(note.check for note in student.notes)) == (main, unclear)


def test_an_archives_names_stay_inside_and_links_are_not_followed(tmp_path):
    names = ["../../up.py", "/root.txt", "C:\\win\\dows.txt", "a/.."]
    (tmp_path / "A_1_assignsubmission_file").mkdir()
    (tmp_path / "A_1_assignsubmission_file" / "link.py").symlink_to(__file__)
    student, notes = only_student(tmp_path, {"x.zip": zipped(dict.fromkeys(names, BOT))})
    assert sorted(student.files) == ["C_/win/dows.txt", "a/", "root.txt", "up.py"]
    assert "link.py is a link" in notes


def test_a_students_limits_leave_the_rest_and_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", 5_000)
    deep = zipped({"deep.py": BOT})
    for _ in range(3):
        deep = zipped({"inner.zip": deep})
    with zipfile.ZipFile(tmp_path / "odd", "w", zipfile.ZIP_BZIP2) as odd:
        odd.writestr("odd.py", BOT)
    files = {"a.zip": zipped({"bot.py": BOT, "big": "0" * 10**6}), "b.zip": deep}
    student, notes = only_student(
        tmp_path / "all", files | {"c.zip": (tmp_path / "odd").read_bytes()}
    )
    assert list(student.files) == ["bot.py"]
    for words in ("past the limit of 2,000 files", "too deep", "odd.py is not compressed"):
        assert words in notes


def test_a_download_past_its_limits_or_empty_or_damaged_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNPACKED_IN_ALL", 1_000)
    large = zipped({"a/x": "0" * 600, "b/x": "0" * 600})
    for data, message in [
        (large, "unpack to over"),
        (zipped({}), "has 0 hand-ins"),
        ("PK", "damaged"),
    ]:
        with pytest.raises(dw.OptionError, match=message):
            found_in(written(tmp_path, {"a.zip": data}) / "a.zip")
