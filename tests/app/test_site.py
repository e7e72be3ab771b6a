from dragonwidgets.app.server import announce
from dragonwidgets.app.web import site


def test_only_a_server_that_others_can_reach_prints_a_code(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(site, "network_address", lambda: "192.0.2.7")
    announce(site.Site("127.0.0.1", "", tmp_path, 1), 8866, "/")
    assert "other devices" not in capsys.readouterr().out
    own = announce(site.Site("0.0.0.0", "a b", tmp_path, 1), 8866, "/games/")
    printed = capsys.readouterr().out
    assert own == "http://127.0.0.1:8866/games/?token=a+b"
    assert "On other devices: http://192.0.2.7:8866/games/?token=a+b" in printed
    assert "▀" in printed
