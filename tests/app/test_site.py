import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from dragonwidgets.hosts.server.serve import announce
from dragonwidgets.hosts.server.web.addresses import network_address
from dragonwidgets.hosts.server.web.site import Site
from dragonwidgets.work.workers import Workers
from tests.browser.servers import Server, until


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(addresses):
        def entry(address):
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            return SimpleNamespace(family=family, address=address)

        up = dict.fromkeys(addresses, SimpleNamespace(isup=True))
        listed = {name: [*map(entry, text.split())] for name, text in addresses.items()}
        monkeypatch.setattr("psutil.net_if_stats", lambda: up)
        monkeypatch.setattr("psutil.net_if_addrs", lambda: listed)

    return plug_in


def test_only_addresses_that_are_served_are_printed(tmp_path, capsys, adapters, monkeypatch):
    def site(host, token=""):
        return Site(host, token, tmp_path, 1, Workers())

    adapters({"lo": "127.0.0.1 ::1", "wlan0": "192.0.2.7 fe80::1%wlan0 2001:db8::7"})
    announce(site("127.0.0.1"), 8866, "/")
    assert "other devices" not in capsys.readouterr().out
    assert "token=a+b" in announce(site("0.0.0.0", "a b"), 8866, "/")
    assert "token" not in capsys.readouterr().out  # this is no terminal, so it may be a log
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    own = announce(site("0.0.0.0", "a b"), 8866, "/games/")
    printed = capsys.readouterr().out
    assert own == "http://127.0.0.1:8866/games/?token=a+b"
    assert "On other devices: http://192.0.2.7:8866/games/?token=a+b" in printed
    assert "▀" in printed
    assert announce(site("::"), 8866, "/") == "http://[::1]:8866/"
    assert "On other devices: http://[2001:db8::7]:8866/" in capsys.readouterr().out


@pytest.mark.parametrize(
    "real", [("wlp2s0", "172.20.1.5"), ("Wi-Fi", "10.0.0.5"), ("eth0", "10.9.9.9")]
)
def test_a_real_adapter_comes_before_virtual_ones(adapters, real):
    virtual = {"virbr0": "192.168.122.1", "Ethernet 2": "192.168.56.1", "utun4": "100.101.1.2"}
    adapters(virtual | {"docker0": "172.17.0.1", "vEthernet (WSL)": "10.0.0.1", real[0]: real[1]})
    assert network_address(socket.AF_INET) == real[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.slow
def test_the_limit_on_open_files_is_raised_and_what_it_allows_is_kept_to(tmp_path):
    code = (
        "from resource import *; from dragonwidgets.hosts.server.serve import open_site;"
        "setrlimit(RLIMIT_NOFILE, (256, 400)); import sys, pathlib;"
        "site, most = open_site('', '', pathlib.Path(sys.argv[1]), 300);"
        "print(getrlimit(RLIMIT_NOFILE)[0], most, site.visits._most)"
    )
    command = [sys.executable, "-c", code, tmp_path]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (run.stdout, "only 224 players" in run.stderr) == ("400 336 224\n", True)


@pytest.mark.slow
def test_a_second_start_says_where_the_first_server_is(tmp_path):
    with Server(tmp_path, "dragonwidgets", "--data", tmp_path, "--token", "sesame") as first:
        until(lambda: "Play at" in first.log.read_text())
        second = subprocess.run(first.command[:-1], capture_output=True, text=True, timeout=100)
        assert (second.returncode, "sesame" in second.stderr) == (1, False)
        assert f"The server at {first.url}/ already keeps its matches in" in second.stderr
