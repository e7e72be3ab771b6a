import ast

import pytest
from babel.messages.pofile import read_po

from dragonwidgets.cli.main import main
from dragonwidgets.words.compiling import faults
from dragonwidgets.words.extraction import messages
from dragonwidgets.words.languages import CATALOGUES


def written_in_python():
    """Finds messages apart from Babel, which passes over a call that is nested too deeply."""
    for file in CATALOGUES.parents[1].rglob("*.py"):
        text = file.read_text()
        for node in ast.walk(ast.parse(text)) if "dragonwidgets.words" in text else ():
            name = isinstance(node, ast.Call) and getattr(node.func, "id", None)
            if name in ("_", "_c", "_n") and isinstance(node.args[0], ast.Constant):
                first, second, *_ = [getattr(part, "value", None) for part in node.args] * 2
                yield {"_": (None, first), "_c": (first, second), "_n": (None, (first, second))}[
                    name
                ]


def test_every_catalogue_has_every_message_with_its_blanks_and_no_other():
    wanted = {(message.context, message.id) for message in list(messages())[1:]}
    assert len(written := set(written_in_python())) > 500
    assert written <= wanted
    for code in ("ar", "de", "es", "fr", "hi", "zh"):
        with (CATALOGUES / f"{code}.po").open("rb") as file:
            found = list(read_po(file))[1:]
        assert (code, {(message.context, message.id) for message in found} ^ wanted) == (
            code,
            set(),
        )
        assert [(code, each.id, fault) for each in found for fault in faults(each)] == []


@pytest.mark.slow
def test_a_language_is_begun_and_checked_by_one_command(tmp_path, capsys):
    main(["words", str(file := tmp_path / "it.po")])
    text = file.read_text()
    assert "Language-Team: italiano" in text
    file.write_text(
        text.replace('"{name} won."\nmsgstr ""', '"{name} won."\nmsgstr "{name} vince."')
    )
    main(["words", str(file)])
    assert f"{file}: 1 of " in capsys.readouterr().out
    for name, cause in (("klingon.po", "language's code"), ("it.txt", "it.po")):
        with pytest.raises(SystemExit, match=cause):
            main(["words", str(tmp_path / name)])
