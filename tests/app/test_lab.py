import nbformat

from dragonwidgets.app.cli import main
from dragonwidgets.app.lab import bundled_notebooks, copy_notebooks


def test_copying_adds_what_is_missing_and_keeps_edits(tmp_path):
    copy_notebooks(tmp_path / "mine")
    edited, deleted = tmp_path / "mine/getting-started.ipynb", tmp_path / "mine/dragon-wheel.ipynb"
    edited.write_text("my work")
    deleted.unlink()
    copy_notebooks(tmp_path / "mine")
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == (bundled_notebooks() / deleted.name).read_bytes()


def test_an_edition_without_solutions_keeps_everything_else(tmp_path, capsys):
    main(["lab", str(tmp_path / "whole"), "--copy-only"])
    main(["lab", str(tmp_path / "bare"), "--copy-only", "--no-solutions"])
    assert (tmp_path / "bare" / "sample-rolls.csv").exists()
    for lesson in (tmp_path / "whole").glob("[1-7]*.ipynb"):
        whole, bare = (nbformat.read(p, 4).cells for p in (lesson, tmp_path / "bare" / lesson.name))
        assert [cell.source.split("\n\n<details>")[0] for cell in whole] == [c.source for c in bare]
        assert whole != bare
    main(["lab", str(tmp_path / "whole"), "--copy-only", "--no-solutions"])
    assert capsys.readouterr().err.count("has its solutions") == 7
