"""Whose files are whose, in the shapes that course sites give them."""

import io
import struct
import zipfile
import zlib

import pytest

import dragonwidgets as dw
from dragonwidgets.arena.hand_ins.reading import archives, gathering
from dragonwidgets.arena.hand_ins.reading.download import read_hand_ins
from tests.arena.cohort import BOT, HELPED, HELPER, WRONG, notebook, written, zipped

ROSTER = """submission_7:
  :submitters:
  - :name: Student A
    :sid: 0123456
  - :name: !binary U3R1ZGVudCBC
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
    "canvas, anonymous": (
        {
            "anon_Ab3xZ_5551001_bot.py": HELPED,
            "anon_Ab3xZ_5551002_helpers-0b9f6c1e-7d3a-4c52-9e11-5a2f8d7c6b40.py": HELPER,
            "LATE_anon_12345_5551003_bot.py": BOT,
        },
        {
            "anon_12345": ["12345", "bot.py"],
            "anon_Ab3xZ": [
                *("Ab3xZ", "bot.py"),
                *("helpers-0b9f6c1e-7d3a-4c52-9e11-5a2f8d7c6b40.py", "helpers.py"),
            ],
        },
    ),
    "what looks like litter": (
        {
            "V_1_assignsubmission_file/bot.py": BOT,
            "V_1_assignsubmission_file/pyvenv.cfg": "",
            "V_1_assignsubmission_file/bin/bot.py": WRONG,
            "C_2_assignsubmission_file/.ipynb_checkpoints/a-checkpoint.ipynb": notebook(BOT),
            ". D_3_assignsubmission_file/bot.py": BOT,
            "._4_assignsubmission_file_bot.py": BOT,
            "._V_1_assignsubmission_file": "",
            "E_5_assignsubmission_file/.DS_Store": "",
        },
        {
            ".": ["4", "bot.py"],
            ". D": ["3", "bot.py"],
            "C": ["2", ".ipynb_checkpoints/a-checkpoint.ipynb"],
            "E": ["5", ""],
            "V": ["1", "bot.py"],
        },
    ),
    "groups in folders and zips": (
        {
            ".config/settings.json": "",
            "all/Monday/A_1_assignsubmission_file/bot.py": BOT,
            "all/Monday/B_2_assignsubmission_file/bot.py": BOT,
            "all/Friday.zip": zipped({"c_13_501_bot.py": BOT, "d_14_502_bot.py": BOT}),
        },
        {"A": ["1", "bot.py"], "B": ["2", "bot.py"], "c": ["13", "bot.py"], "d": ["14", "bot.py"]},
    ),
    "a student's own files with names like a site's": (
        {"a/run_20260301_120000_bot.py": BOT, "a/old_20260302_120000_bot.py": BOT, "b/bot.py": BOT},
        {
            "a": ["", "old_20260302_120000_bot.py", "run_20260301_120000_bot.py"],
            "b": ["", "bot.py"],
        },
    ),
    "canvas, where each was asked for two files": (
        {
            f"{name}_{name.encode()[0]}_{name.encode()[0]}{number}_{file}": BOT
            for name in "ab"
            for number, file in enumerate(["bot.py", "train.py"])
        },
        {"a": ["97", "bot.py", "train.py"], "b": ["98", "bot.py", "train.py"]},
    ),
    "each with the starter's example": (
        {f"{name}/{file}": BOT for name in "ab" for file in ("src/bot.py", "examples/x/easy.py")},
        {name: ["", "src/bot.py", "examples/x/easy.py"] for name in "ab"},
    ),
    "brightspace": (
        {
            "123-9 - A B - Mar 3, 2026 1159 PM - x.py": HELPED,
            "123-9 - A B - Mar 3, 2026 1159 PM - helpers.py": HELPER,
        },
        {"A B": ["123", "x.py", "helpers.py"]},
    ),
    "a name that is also a module's": (
        {"a.py": "import random\n" + BOT, "random.py": ""},
        {"a": ["", "a.py"], "random": ["", "random.py"]},
    ),
    "a roster with more names than folders": (
        {"submission_8/bot.py": BOT, "submission_metadata.yml": ROSTER + "submission_8: {}"},
        {"Student A": ["0123456", ""], "Student B": ["2", ""], "submission_8": ["8", "bot.py"]},
    ),
    "one bot, and two who have none": (
        {"a.py": BOT, "b/essay.pdf": "", "c.tar.gz": ""},
        {"a": ["", "a.py"], "b": ["", "", "essay.pdf"], "c": ["", "", "c.tar.gz"]},
    ),
    "one student's own": (
        {"x.py": HELPED, "helpers.py": HELPER, "data/w.json": ""},
        {"x": ["", "x.py", "data/w.json", "helpers.py"]},
    ),
}


def found_in(path, layout=None):
    with read_hand_ins(path, layout) as hand_ins:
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
        assert hand_ins.remarks == [
            f"Read {tmp_path.name} by the layout of Blackboard: 2 students.",
            "Left out, as nobody's hand-in: x.xlsx.",
            "Left out, as part of an earlier attempt: "
            "Ur_bot_a_x_attempt_2026-03-01-10-00-00_old.py.",
        ]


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
        ({"x.py": BOT, "x-checkpoint.py": WRONG, ".history/bot.py": WRONG}, "x.py", False),
        ({"di/bot.py": BOT, "ed/bot.py": BOT}, "di/bot.py", True),
        ({"x-checkpoint.py": BOT, "util.py": HELPER}, "x-checkpoint.py", True),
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
    assert sorted(student.files) == ["C_/win/dows.txt", "a/_", "root.txt", "up.py"]
    assert "link.py is a link" in notes


def test_a_students_limits_leave_the_rest_and_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_BYTES", 5_000)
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
    monkeypatch.setattr(archives, "MAX_UNPACKED_IN_ALL", 1_000)
    large = zipped({"a/x": "0" * 600, "b/x": "0" * 600})
    for data, message in [
        (large, "unpack to over"),
        (zipped({}), "has 0 hand-ins"),
        ("PK", "damaged"),
    ]:
        with pytest.raises(dw.OptionError, match=message):
            found_in(written(tmp_path, {"a.zip": data}) / "a.zip")


@pytest.mark.parametrize(
    "names",
    [
        ["cs_101_20231234_bot.py", "cs_101_20235678_bot.py", "cs_101_20239999_bot.py"],
        ["cs_101_20231234_bot.py", "cs_101_20235678_agent.py"],
        ["cs_101_20231234_bot.py", "cs_101_20235678_bot.ipynb"],
        ["a_2026_0301_bot.py", "b_2026_0302_bot.py"],
        ["a_01_111_x.py", "a_01_222_y.py", "b_02_333_z.py", "b_02_444_w.py"],
        ["hw_01_2026_a.py", "hw_01_2026_b.py", "x_11_501_bot.py", "y_12_502_bot.py"],
    ],
)
def test_names_that_may_be_canvass_or_the_students_own_need_a_choice(tmp_path, names):
    written(tmp_path, dict.fromkeys(names, BOT))
    with pytest.raises(dw.OptionError, match=f"two readings: {names[0]}.*--layout plain"):
        found_in(tmp_path)
    assert list(found_in(tmp_path, "plain")) == [name.partition(".")[0] for name in names]
    by_canvas = found_in(tmp_path, "Canvas")
    assert sum(len(files) - 1 for files in by_canvas.values()) == len(names)


def test_folders_that_may_each_be_a_class_need_a_choice(tmp_path):
    written(tmp_path, dict.fromkeys(["Mon/a/bot.py", "Mon/b/bot.py", "Fri/c.py", "Fri/d.py"], BOT))
    with pytest.raises(dw.OptionError, match="two readings: Fri, Mon"):
        found_in(tmp_path)
    assert list(found_in(tmp_path, "plain")) == ["Fri", "Mon"]
    with pytest.raises(dw.OptionError, match="Did you mean 'canvas'"):
        found_in(tmp_path, "canvass")


def old_zip(names, encoding, unicode_field=False):
    """zipfile writes only ASCII without the UTF-8 flag, so each name is put in afterwards."""
    raw = {chr(33 + n) * len(name.encode(encoding)): name for n, name in enumerate(names)}
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for stand_in, name in raw.items():
            info, utf8 = zipfile.ZipInfo(stand_in), name.encode()
            if unicode_field:
                check = zlib.crc32(name.encode(encoding))
                info.extra = struct.pack("<HHBL", 0x7075, 5 + len(utf8), 1, check) + utf8
            archive.writestr(info, BOT)
    whole = data.getvalue()
    for stand_in, name in raw.items():
        whole = whole.replace(stand_in.encode(), name.encode(encoding))
    return whole


@pytest.mark.parametrize(
    ("name", "encoding", "unicode_field"),
    [("Müller", "cp437", False), ("Koń", "cp852", True), ("Koń", "utf-8", False)],
)
def test_names_in_a_zip_that_does_not_say_utf8(tmp_path, name, encoding, unicode_field):
    data = old_zip([f"{name}/bot.py", "Z/bot.py"], encoding, unicode_field)
    assert list(found_in(written(tmp_path, {"a.zip": data}) / "a.zip")) == [name, "Z"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_entry_takes_anothers_place(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number, name in enumerate(["w", "w/x", "bot.py", "bot.py", "bot.py.txt", "n" * 300]):
            archive.writestr(f"José/{name}", f"{BOT}# {number}")
        archive.writestr("Jose\u0301/bot.py", BOT)
    with read_hand_ins(tmp_path / "a.zip") as hand_ins:
        crowded, namesake = sorted(hand_ins.students, key=lambda each: -len(each.files))
        assert {chr(crowded.files.read(name)[-1]) for name in crowded.files} == set("01234")
        assert (namesake.name, list(namesake.files)) == ("José", ["bot.py"])
    notes = " ".join(note.words for note in crowded.notes)
    assert (notes.count("Two files are called"), "too long a name" in notes) == (3, True)


def test_a_zip_that_is_damaged_anywhere_costs_only_its_owner(tmp_path):
    sound = old_zip(["bot.py", "koń/x.py"], "cp852", unicode_field=True)
    damaged = {
        f"{at}.zip": sound[:at] + bytes([sound[at] ^ 0xFF]) + sound[at + 1 :]
        for at in range(len(sound))
    }
    assert len(found_in(written(tmp_path, damaged))) == len(sound)
