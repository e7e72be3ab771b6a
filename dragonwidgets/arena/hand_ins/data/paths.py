"""Finds the paths that a hand-in's code means to read, without running it."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.hand_in import HandIn, code_cells, is_notebook
from dragonwidgets.arena.hand_ins.reading.sources import Sources

_TIMED = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[!%].*", re.MULTILINE)
_BLANK = re.compile(r"\{[^{}]*\}|%[\d.]*[sdf]")
# In "models\table.json" Python reads a tab.
_ESCAPES = {ord(c): f"\\{letter}" for c, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}
_READS = re.compile(r".*(load|read|restore|exists|isfile|isdir|is_file|listdir|glob).*|open", re.I)
_DOES_NOT_READ = re.compile(
    r".*(save|dump|write|export|print|download|remove|unlink|mkdir|makedirs|Error).*"
    r"|to_\w+|tofile|info|debug|warn(ing)?|error|(set_)?(title|[xy]label)",
)
_LONGEST = 300


class Wanted(NamedTuple):
    """A string of the code that may be a path. Its blanks are "*"."""

    path: str
    is_read_there: bool  # it is handed straight to something that reads
    in_skipped_cell: bool
    near_a_main_guard: bool


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _opens_to_write(call: ast.Call) -> bool:
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    modes = (each.value for each in given if isinstance(each, ast.Constant))
    return _called(call) == "open" and any(re.fullmatch(r"[wax][bt+]*", str(m)) for m in modes)


class _Code:
    """The parsed code of a whole hand-in."""

    def __init__(self, trees: list[ast.Module]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        self.parent = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._uses = defaultdict[str, list[ast.AST]](list)
        for node in nodes:
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                self._uses[_name(node)].append(node)

    def reads(self, node: ast.AST, follow: bool = True) -> bool | None:
        """Tells whether a value goes to be read. False if it is only written or shown."""
        while not isinstance(node := self.parent[node], ast.stmt):
            if isinstance(node, ast.Call):
                if _opens_to_write(node) or _DOES_NOT_READ.fullmatch(_called(node)):
                    return False
                if _READS.fullmatch(_called(node)):
                    return True
        if isinstance(node, ast.FunctionDef):  # a default argument
            return False if _DOES_NOT_READ.fullmatch(node.name) else None
        if isinstance(node, ast.Assign) and follow and (name := _name(node.targets[0])):
            uses = {self.reads(use, follow=False) for use in self._uses[name]}
            return True if True in uses else False if uses == {False} else None
        return None

    def path_in(self, node: ast.AST) -> str:
        """Gives the text of a string, or "" for any other node."""
        parent = self.parent.get(node)
        if isinstance(parent, ast.Expr | ast.JoinedStr):  # a docstring, or part of an f-string
            return ""
        if isinstance(node, ast.JoinedStr):
            text = "".join(
                str(p.value) if isinstance(p, ast.Constant) else "*" for p in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            text = _BLANK.sub("*", node.value)
        else:
            return ""
        is_added = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add)
        is_a_tail = re.fullmatch(r"[\w-]*\.\w+" if is_added else r"\.\w+", text)
        return ("*" if is_a_tail and text[0] in "._-" else "") + text.translate(_ESCAPES)


def _name(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _parts(hand_in: HandIn) -> Iterator[tuple[str, bool]]:
    """Gives each cell or script that the main file brings in, and whether it is a skipped cell."""
    code = Sources.of(hand_in.files)
    for name in [hand_in.main, *sorted(code.reached_from(hand_in.main))]:
        if not is_notebook(name):
            yield code[name], False
            continue
        for skipped in (False, True):
            with suppress(ValueError):
                cells = code_cells(hand_in.files.read(name), skipped)
                yield from ((source, skipped) for _, source in cells)


def wanted_paths(hand_in: HandIn) -> list[Wanted]:
    """Lists the strings of its code, but for those that it only writes to or shows."""
    parsed = []
    for source, skipped in _parts(hand_in):
        for text in (source, _MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", source))):
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                with warnings.catch_warnings(action="ignore"):  # of the student's odd escapes
                    parsed.append((ast.parse(text), skipped, "__main__" in text))
                break
    code, found = _Code([tree for tree, _, _ in parsed]), []
    for tree, skipped, guarded in parsed:
        for node in ast.walk(tree):
            path = code.path_in(node)
            if 0 < len(path) < _LONGEST and (reads := code.reads(node)) is not False:
                found.append(Wanted(path, bool(reads), skipped, guarded))
    return list(dict.fromkeys(found))
