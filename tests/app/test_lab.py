import nbformat
import pytest

from dragonwidgets.cli.contents import WithReadOnlyIndex
from dragonwidgets.cli.lab import bundled_notebooks, copy_notebooks
from dragonwidgets.cli.main import main


def test_copying_adds_what_is_missing_and_keeps_edits(tmp_path):
    copy_notebooks(tmp_path / "mine")
    edited, deleted = tmp_path / "mine/getting-started.ipynb", tmp_path / "mine/dragon-wheel.ipynb"
    edited.write_text("my work")
    deleted.unlink()
    copy_notebooks(tmp_path / "mine")
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == (bundled_notebooks() / deleted.name).read_bytes()


def test_an_edition_without_solutions_keeps_everything_else(tmp_path):
    main(["lab", str(tmp_path / "whole"), "--copy-only"])
    main(["lab", str(tmp_path / "bare"), "--copy-only", "--no-solutions"])
    assert (tmp_path / "bare" / "sample-rolls.csv").exists()
    for lesson in (tmp_path / "whole").glob("[1-7]*.ipynb"):
        whole, bare = (nbformat.read(p, 4).cells for p in (lesson, tmp_path / "bare" / lesson.name))
        assert [cell.source.split("\n\n<details>")[0] for cell in whole] == [c.source for c in bare]
        assert whole != bare
    with pytest.raises(SystemExit, match=r"solutions already.*1-fair-dice"):
        main(["lab", str(tmp_path / "whole"), "--copy-only", "--no-solutions"])
    main(["lab", str(tmp_path / "bare"), "--copy-only", "--no-solutions"])


def test_a_copy_that_is_cut_short_leaves_no_broken_notebook(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(SystemExit, match="No space left"):
        main(["lab", str(tmp_path), "--copy-only"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("solutions", [True, False])
def test_only_the_untouched_index_is_read_only(tmp_path, solutions):
    copy_notebooks(tmp_path, solutions=solutions)
    files, index = WithReadOnlyIndex(root_dir=str(tmp_path)), tmp_path / "index.ipynb"
    assert [path for path in tmp_path.iterdir() if not files.is_writable(path.name)] == [index]
    assert {cell.cell_type for cell in nbformat.read(index, 4).cells} == {"markdown"}
    index.write_bytes(index.read_bytes().replace(b"Lessons", b"Term 1:"))
    assert files.is_writable("index.ipynb")
