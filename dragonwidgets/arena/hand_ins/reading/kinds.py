"""What a file or a folder is, to go by its name."""

import re
from pathlib import PurePosixPath

from dragonwidgets.arena.hand_ins.hand_in import is_notebook
from dragonwidgets.arena.hand_ins.reading.inventory import Entry
from dragonwidgets.arena.hand_ins.reading.layouts import CANVAS_COPY

COPY = re.compile(rf"[ _-]*\(\d+\)$|{CANVAS_COPY}$|[ _-]+copy[ _]?\d*$", re.IGNORECASE)
CHECKPOINT = re.compile(r"-checkpoint(?=\.\w+$)")

_LITTER_FOLDER = re.compile(
    r"__MACOSX|__pycache__|node_modules|(site|dist)-packages"
    r"|\.(git|github|hg|svn|idea|vs|vscode|tox|nox|pixi|hypothesis|\w+_cache)"
    r"|\.(Trash(es|-\d+)?|Spotlight-V100|fseventsd)"
)
_LITTER_FILE = re.compile(r"(\._|~\$).*|\.DS_Store|thumbs\.db|desktop\.ini", re.IGNORECASE)
_MARKS_AN_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}
_OF_AN_ENVIRONMENT = re.compile(
    r"pyvenv\.cfg|conda-meta|s?bin|scripts|lib(64|s|exec|rary)?|include|share|etc|ssl|man|dlls"
    r"|tools|compiler_compat|.+-conda.*-linux-gnu|.+\.(dll|exe|pdb)",
    re.IGNORECASE,
)
_TEST = re.compile(
    r"(.*/)?(tests?/.*|test_[^/]*|[^/]*_tests?\.\w+|(tests?|conftest|setup)\.py)", re.IGNORECASE
)
_FOR_PEOPLE = re.compile(
    r".*\.(pdf|docx?|odt|rtf|pages|pptx?|key|md|rst|tex|html?|png|jpe?g|gif|svg|webp|heic|mp4|mov)",
    re.IGNORECASE,
)
_DATA = re.compile(
    r".+\.(jsonl?|pkl|pickle|p|dill|joblib|np[yz]|pth?|ckpt|safetensors|h5|hdf5|keras|onnx|mat|dat"
    r"|bin|csv|tsv|parquet|db|sqlite3?|ya?ml|toml|txt|gz|bz2|xz|zip|evaluator|model|weights)",
    re.IGNORECASE,
)
OTHER_ARCHIVE = re.compile(r"(?<=.)\.(rar|7z|tgz|tar(\.\w+)?)$", re.IGNORECASE)


def is_code(name: str) -> bool:
    return name.lower().endswith(".py") or is_notebook(name)


def is_test(name: str) -> bool:
    return bool(_TEST.fullmatch(name))


def is_backup(name: str) -> bool:
    """Tells whether a path is an editor's checkpoint, or lies in a hidden folder."""
    hidden = any(folder.startswith(".") for folder in name.split("/")[:-1])
    return hidden or (is_code(name) and bool(CHECKPOINT.search(name)))


def is_for_people(name: str) -> bool:
    """Tells whether a file is a report or a picture."""
    return bool(_FOR_PEOPLE.fullmatch(name))


def is_data(name: str) -> bool:
    return bool(_DATA.fullmatch(name))


def is_hidden_folder(entry: Entry) -> bool:
    return entry.is_folder and entry.name.startswith(".")


def is_litter(entry: Entry) -> bool:
    return bool((_LITTER_FOLDER if entry.is_folder else _LITTER_FILE).fullmatch(entry.name))


def of_an_environment(siblings: list[Entry]) -> list[Entry]:
    """Picks a virtual environment's own parts from a folder. Its student's files may lie beside."""
    if _MARKS_AN_ENVIRONMENT.isdisjoint(entry.name for entry in siblings):
        return []
    return [entry for entry in siblings if _OF_AN_ENVIRONMENT.fullmatch(entry.name)]


def original_stem(name: str) -> str:
    """Gives "bot" for "work/Bot (2).py"."""
    return COPY.sub("", PurePosixPath(name).stem).lower()
