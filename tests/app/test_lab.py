from dragonwidgets.app.lab import bundled_notebooks, copy_notebooks


def test_copying_adds_what_is_missing_and_keeps_edits(tmp_path):
    copy_notebooks(tmp_path / "mine")
    edited, deleted = tmp_path / "mine/getting-started.ipynb", tmp_path / "mine/dragon-wheel.ipynb"
    edited.write_text("my work")
    deleted.unlink()
    copy_notebooks(tmp_path / "mine")
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == (bundled_notebooks() / deleted.name).read_bytes()
