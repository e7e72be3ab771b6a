"""Finds the paths that a hand-in's code means to read, without running it."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.hand_in import SKIPPED, HandIn, code_cells, is_notebook
from dragonwidgets.arena.hand_ins.reading.kinds import is_test
from dragonwidgets.arena.hand_ins.reading.sources import Sources

_TIMED = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[!%].*", re.MULTILINE)
_BLANK = re.compile(r"\{[^{}]*\}|%[\d.]*[sdf]")
# In "models\table.json" Python reads a tab.
_ESCAPES = {ord(c): f"\\{letter}" for c, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}
_READS = re.compile(
    r".*((?<!down)load|read|restore|exists|is_?file|is_?dir|listdir|iterdir|glob).*|open|connect",
    re.IGNORECASE,
)
_DOES_NOT_READ = re.compile(
    r".*(save|dump|write|export|print|download|remove|unlink|mkdir|makedirs|Error|Handler).*"
    r"|to_\w+|tofile|basicConfig|info|debug|warn(ing)?|error|(set_)?(title|[xy]label)",
)
_JOINS = ("join", "joinpath", "Path", "expanduser")
_LONGEST, _DEEPEST = 300, 8


class Wanted(NamedTuple):
    """A string of the code that may be a path. What cannot be told without running it is "*"."""

    path: str
    is_read_there: bool = True  # it is handed to something that reads
    not_run: str = ""  # the script or the cell that has it, if that is not run
    near_a_main_guard: bool = False


class _Part(NamedTuple):
    source: str
    not_run: str = ""
    is_a_caller: bool = False  # a file that imports the main one


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.Call):
        node = node.func
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _opens_to_write(call: ast.Call) -> bool:
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    modes = (each.value for each in given if isinstance(each, ast.Constant))
    return _name(call) == "open" and any(re.fullmatch(r"[wax][bt+]*", str(m)) for m in modes)


def _pieces(node: ast.AST) -> tuple[str, list[ast.expr]] | None:
    """Takes apart an expression that builds a path: what joins its pieces, and those."""
    if isinstance(node, ast.JoinedStr):
        return "", [p.value if isinstance(p, ast.FormattedValue) else p for p in node.values]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Div):
        return "" if isinstance(node.op, ast.Add) else "/", [node.left, node.right]
    if isinstance(node, ast.Call) and _name(node) in _JOINS and node.args:
        return "/", node.args
    return None


class _Code:
    """The parsed code of a whole hand-in."""

    def __init__(self, trees: list[ast.Module]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        self._parent = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._uses = defaultdict[str, list[ast.AST]](list)
        self._values = defaultdict[str, list[ast.expr]](list)
        for node in nodes:
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                self._uses[_name(node)].append(node)
            elif isinstance(node, ast.Assign):
                self._values[_name(node.targets[0])].append(node.value)

    def call_around(self, node: ast.AST) -> str:
        return _name(parent) if isinstance(parent := self._parent[node], ast.Call) else ""

    def reads(self, value: ast.AST, follow: bool = True) -> bool | None:
        """Tells whether a value goes to be read. False if it is only written or shown."""
        node = value
        while not isinstance(node := self._parent[node], ast.stmt):
            if isinstance(node, ast.Call):
                if _opens_to_write(node):
                    return False
                if _READS.fullmatch(_name(node)) or _DOES_NOT_READ.fullmatch(_name(node)):
                    return bool(_READS.fullmatch(_name(node)))
        name = _name(node.targets[0]) if isinstance(node, ast.Assign) else ""
        if isinstance(node, ast.FunctionDef):
            with_defaults = zip(node.args.args[::-1], node.args.defaults[::-1], strict=False)
            name = next((given.arg for given, default in with_defaults if default is value), "")
        if not name or not follow:
            return None
        within = set(ast.walk(node)) if isinstance(node, ast.FunctionDef) else self._parent
        uses = {self.reads(use, follow=False) for use in self._uses[name] if use in within}
        return True if True in uses else False if uses == {False} else None

    def paths(self, tree: ast.AST) -> Iterator[tuple[ast.AST, str]]:
        """Gives each string of the code with its text. One that is built up counts as a whole."""
        waiting = [tree]
        while waiting:
            node = waiting.pop()
            is_a_docstring = isinstance(self._parent.get(node), ast.Expr)
            is_text = isinstance(node, ast.Constant) or _pieces(node)
            if is_text and not is_a_docstring and (text := self._spelt(node)).strip("*/"):
                yield node, re.sub(r"^(\*/)+", "", re.sub(r"\*+", "*", text))
            elif not isinstance(node, ast.JoinedStr):
                waiting += ast.iter_child_nodes(node)

    def _spelt(self, node: ast.AST, depth: int = 0) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return _BLANK.sub("*", node.value[:_LONGEST]).translate(_ESCAPES)
        if depth < _DEEPEST and (pieces := _pieces(node)):
            return pieces[0].join(self._spelt(piece, depth + 1) for piece in pieces[1][:_DEEPEST])
        values = self._values.get(_name(node), []) if isinstance(node, ast.Name) else []
        if depth < _DEEPEST // 2 and len(values) == 1:
            return self._spelt(values[0], depth + 1)
        return "~" if _name(node) == "home" else "*"


def _parts(hand_in: HandIn, code: Sources) -> Iterator[_Part]:
    """Gives each cell or script that the main file brings in, and each script that imports it."""
    run = {hand_in.main, *code.reached_from(hand_in.main)}
    for name in code:
        if name not in run:
            if not is_test(name) and hand_in.main in code.reached_from(name):
                yield _Part(code[name], name, is_a_caller=True)
        elif not is_notebook(name):
            yield _Part(code[name])
        else:
            for skipped in (False, True):
                with suppress(ValueError):
                    for number, source in code_cells(hand_in.files.read(name), skipped):
                        yield _Part(source, f"cell {number}, tagged {SKIPPED}" if skipped else "")


def _parsed(source: str) -> ast.Module:
    """Parses code around its magics. Code that Python would refuse has nothing in it."""
    for text in (source, _MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", source))):
        with (
            suppress(SyntaxError, ValueError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),  # of the student's odd escapes
        ):
            return ast.parse(text)
    return ast.Module([], [])


def wanted_paths(hand_in: HandIn, sources: Sources) -> list[Wanted]:
    """Lists the strings of its code, but for those that it only writes to or shows."""
    trees = {part: _parsed(part.source) for part in _parts(hand_in, sources)}
    code, found = _Code([*trees.values()]), []
    its_functions = re.findall(r"\bdef +(\w+)", sources[hand_in.main])
    for part, tree in trees.items():
        for node, path in code.paths(tree):
            reads = code.reads(node)
            is_for_the_bot = not part.is_a_caller or code.call_around(node) in its_functions
            if reads is not False and is_for_the_bot and len(path) < _LONGEST:
                found.append(Wanted(path, bool(reads), part.not_run, "__main__" in part.source))
    return list(dict.fromkeys(found))
