"""Picks out of a notebook the statements that its `bot` depends on.

The rest draws boards, plots and plays tournaments, which would take minutes or fail without a
browser. In doubt a statement is kept: one that binds a name that is needed, or that could change
the value of such a variable, by itself or through the notebook's functions.
"""

import ast
import json
import linecache
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_MAGIC = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?\??[ \t]*)$", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SHOWS = {
    "tournament",
    "simulate",
    "compare",
    "show",
    "Tabletop",
    "RoyalRace",
    "LudoDash",
    "DragonWheel",
}
_CHANGING = {"append", "extend", "insert", "update", "setdefault", "add", "pop", "remove", "clear"}


class Statement(NamedTuple):
    cell: str  # what stands for its file in a traceback
    node: ast.stmt


def _root(node: ast.AST) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _read(node: ast.AST) -> set[str]:
    """The names that it reads, less those that are local to its functions."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(node) for name in _read(child)}
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        own = {arg.arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)}
        if isinstance(node, ast.FunctionDef):
            own |= {name for statement in node.body for name in _bound(statement)} - _global(node)
        return names - own | _read(node.args)
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        own = {name for loop in node.generators for name in _bound(loop.target)}
        return names - own | _read(node.generators[0].iter)
    return names | (_bound(node.target) if isinstance(node, ast.AugAssign) else set())


def _bound(node: ast.AST) -> set[str]:
    """The names that it binds in its own scope."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {(node.asname or node.name).split(".")[0]}
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Load) else {node.id}
    if isinstance(node, ast.Lambda | ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in _bound(child)}


def _global(node: ast.AST) -> set[str]:
    return {name for at in ast.walk(node) if isinstance(at, ast.Global) for name in at.names}


def _changed(node: ast.AST) -> set[str | None]:
    """The names whose values it plainly changes."""
    names: set[str | None] = {*_global(node)}
    for at in ast.walk(node):
        if isinstance(at, ast.Attribute | ast.Subscript) and (
            not isinstance(at.ctx, ast.Load) or getattr(at, "attr", None) in _CHANGING
        ):
            names.add(_root(at))
    return names


def _is_a_show(node: ast.stmt) -> bool:
    """Whether it is one line that plays games, or draws a board or a plot."""
    calls = (at.func for at in ast.walk(node) if isinstance(at, ast.Call))
    return isinstance(node, ast.Expr | ast.Assign) and any(
        _root(call) == "plt" or getattr(call, "attr", getattr(call, "id", "")) in _SHOWS
        for call in calls
    )


def _reached(names: set[str], functions: list[ast.stmt]) -> list[ast.stmt]:
    """The definitions that these names lead to, however indirectly."""
    while True:
        found = [node for node in functions if _bound(node) & names]
        if (more := names.union(*map(_read, found))) == names:
            return found
        names = more


def _cells(text: str) -> Iterator[tuple[int, str]]:
    try:
        cells = enumerate(json.loads(text)["cells"], 1)
        yield from ((n, "".join(c["source"])) for n, c in cells if c["cell_type"] == "code")
    except (ValueError, LookupError, TypeError):
        raise SyntaxError("this is not a notebook, or it is damaged") from None


def _parse(source: str, cell: str) -> list[ast.stmt]:
    try:
        return ast.parse(source, cell).body
    except SyntaxError:
        # As IPython reads it: without magics, and without the first line's indent.
        indent = re.findall(r"^([ \t]*)\S", source, re.MULTILINE)[:1] or [""]
        flush = re.sub(f"^{indent[0]}", "", source, flags=re.MULTILINE)
        return ast.parse(_MAGIC.sub(r"\1pass", flush), cell).body


def _needed(nodes: list[ast.stmt]) -> tuple[set[ast.stmt], set[str]]:
    functions: list[ast.stmt] = [node for node in nodes if isinstance(node, _DEFINITIONS)]
    plain = [
        node for node in nodes if not isinstance(node, (*_DEFINITIONS, ast.Import, ast.ImportFrom))
    ]
    variables = {name for node in plain for name in _bound(node)} - {"bot"}
    of_the_bot = _reached(
        {"bot"}.union(*(_read(n) for n in plain if "bot" in _bound(n))), functions
    )

    def affected(node: ast.stmt) -> Iterable[str | None]:
        for part in (node, *_reached(_read(node), functions)):
            # Whatever plays or plots the bot only reads most of its variables.
            yield from (
                _changed(part)
                if part in of_the_bot or _is_a_show(node)
                else _changed(part) | _read(part) & variables
            )

    effects = {node: set(affected(node)) if node in plain else set() for node in nodes}
    names = {"bot", "*"}
    while True:
        kept = {node for node in nodes if (_bound(node) | effects[node]) & names}
        if (more := names.union(*map(_read, kept))) == names:
            return kept, names
        names = more


def statements_for_bot(text: str, file: str) -> list[Statement]:
    """Raises SyntaxError only for a cell that the bot seems to need."""
    statements, broken = [], []
    for number, source in _cells(text):
        cell = f"cell {number} of {file}"
        linecache.cache[cell] = (len(source), None, source.splitlines(keepends=True), cell)
        try:
            statements += [Statement(cell, node) for node in _parse(source, cell)]
        except SyntaxError as error:
            broken.append((source, error, len(statements)))
    kept, names = _needed([statement.node for statement in statements])
    for source, mistake, place in broken:
        defined = re.findall(r"^(?:def\s+|class\s+|(?=\w+\s*=))(\w+)", source, re.MULTILINE)
        mended = (_bound(later.node) for later in statements[place:])
        if names.intersection(defined).difference(*mended):
            raise mistake
    return [statement for statement in statements if statement.node in kept]
