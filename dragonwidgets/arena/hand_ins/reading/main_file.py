"""Which of a student's files holds the bot."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from dragonwidgets.arena.hand_ins.hand_in import Files, Note, code_cells, is_notebook
from dragonwidgets.files import decode

_DEFINES = re.compile(r"^[ \t]*def +bot\b|^class +bot\b|^bot *(:[^=\n]+)?=(?!=)", re.MULTILINE)
_MENTIONS = re.compile(r"\bbot\b")
_TEST = re.compile(
    r"(.*/)?(tests?/.*|test_[^/]*|[^/]*_tests?\.\w+|(tests?|conftest|setup)\.py)", re.I
)
_COPY = re.compile(r"[ _-]*\((\d+)\)$|[ _-]+copy[ _]?(\d*)$", re.IGNORECASE)


def is_code(name: str) -> bool:
    return name.lower().endswith(".py") or is_notebook(name)


def is_test(name: str) -> bool:
    return bool(_TEST.fullmatch(name))


def code_of(name: str, data: bytes) -> str:
    if not is_notebook(name):
        return decode(data)
    with suppress(ValueError):
        return "\n".join(source for _, source in code_cells(data))
    return ""


def defines_a_bot(code: str) -> bool:
    return bool(_DEFINES.search(code))


def uses(code: str, name: str) -> bool:
    """Whether that code imports, runs or writes the file."""
    stem, file = re.escape(PurePosixPath(name).stem), re.escape(PurePosixPath(name).name)
    imports = rf"^[ \t]*(from +[\w.]*\b{stem} +import|import +[\w., ]*\b{stem}\b)"
    written = rf"^[ \t]*%(run|%writefile|%file) .*\b{file}|^[ \t]*%run +{stem}\b"
    return bool(re.search(f"{imports}|{written}" if not is_notebook(name) else written, code, re.M))


def _stem(name: str) -> str:
    return _COPY.sub("", PurePosixPath(name).stem).lower()


def _likeliest_first(name: str) -> tuple[object, ...]:
    """A browser gives the latest download the highest number."""
    copy = _COPY.search(PurePosixPath(name).stem)
    number = int(copy[1]) if copy and copy[1] else 0
    return -number, not is_notebook(name), name.count("/"), len(name), name


def _listed(names: list[str]) -> str:
    return ", ".join(names[:6]) + f" and {len(names) - 6} more" * (len(names) > 6)


def main_file(files: Files) -> tuple[str, list[Note]]:
    """The file to run, or "", with what should be said of that choice."""
    code = {name: code_of(name, files.read(name)) for name in files if is_code(name)}
    if not code:
        held = f"only {_listed(sorted(files))}" if files else "nothing"
        return "", [Note(f"There is no .py or .ipynb file to run: it holds {held}.")]
    own = [name for name in code if not is_test(name)] or list(code)
    rivals = [name for name in own if defines_a_bot(code[name])]
    rivals = rivals or [name for name in own if _MENTIONS.search(code[name])] or own
    helpers = {n for n in rivals if any(uses(code[user], n) for user in rivals if user != n)}
    rivals = sorted(set(rivals) - helpers or rivals, key=_likeliest_first)
    rivals = list({code[name]: name for name in reversed(rivals)}.values())  # equal ones are one
    rivals.sort(key=_likeliest_first)
    main, *unclear = [name for name in rivals if _stem(name) == "bot"] or rivals
    if unclear:
        words = f"It is not clear which file is meant: {_listed([main, *unclear])}."
        return main, [Note(f"{words} {main} was marked.")]
    others = [name for name in rivals if name != main]
    return main, [Note(f"{main} was marked, and not {_listed(others)}.", False)] * bool(others)
