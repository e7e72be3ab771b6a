import pytest

from dragonwidgets.cli.main import main


@pytest.mark.parametrize("words", [["--port", "99999"], ["lab", "--port", "http"]])
def test_a_bad_port_is_named(words, capsys):
    with pytest.raises(SystemExit):
        main(words)
    assert "is not a port" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match="taken"):
        main(["lab", str(tmp_path / "taken")])
