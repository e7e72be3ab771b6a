import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from dragonwidgets.app.server import announce
from dragonwidgets.app.web.addresses import network_address
from dragonwidgets.app.web.site import Site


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


def test_only_addresses_that_are_served_are_printed(tmp_path, capsys, adapters):
    adapters({"lo": "127.0.0.1 ::1", "wlan0": "192.0.2.7 fe80::1%wlan0 2001:db8::7"})
    announce(Site("127.0.0.1", "", tmp_path, 1), 8866, "/")
    assert "other devices" not in capsys.readouterr().out
    own = announce(Site("0.0.0.0", "a b", tmp_path, 1), 8866, "/games/")
    printed = capsys.readouterr().out
    assert own == "http://127.0.0.1:8866/games/?token=a+b"
    assert "On other devices: http://192.0.2.7:8866/games/?token=a+b" in printed
    assert "▀" in printed
    assert announce(Site("::", "", tmp_path, 1), 8866, "/") == "http://[::1]:8866/"
    assert "On other devices: http://[2001:db8::7]:8866/" in capsys.readouterr().out


@pytest.mark.parametrize(
    "real", [("wlp2s0", "172.20.1.5"), ("Wi-Fi", "10.0.0.5"), ("eth0", "10.9.9.9")]
)
def test_a_real_adapter_comes_before_virtual_ones(adapters, real):
    virtual = {"virbr0": "192.168.122.1", "Ethernet 2": "192.168.56.1", "utun4": "100.101.1.2"}
    adapters(virtual | {"docker0": "172.17.0.1", "vEthernet (WSL)": "10.0.0.1", real[0]: real[1]})
    assert network_address(socket.AF_INET) == real[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_the_limit_on_open_files_is_raised():
    code = (
        "from resource import *; from dragonwidgets.app.live.limits import raise_open_file_limit;"
        "setrlimit(RLIMIT_NOFILE, (256, 1000)); raise_open_file_limit(300);"
        "print(getrlimit(RLIMIT_NOFILE)[0])"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (run.stdout, run.stderr[:15]) == ("1000\n", "Only 1000 files")
