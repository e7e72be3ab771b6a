"""This machine's addresses, found without sending anything."""

import re
import socket
from ipaddress import ip_address, ip_network

import psutil

EVERYWHERE = ("0.0.0.0", "::", "")

_VIRTUAL_NAME = re.compile(
    r"virbr|vbox|virtual|vmnet|vmware|docker|podman|^br-|^bridge|^lx[cd]|^veth|wsl"
    r"|tailscale|zerotier|^zt|^u?tun|^tap|^wg|vpn",
    re.IGNORECASE,
)
_WIRELESS_NAME = re.compile(r"^wl|wi-?fi|wlan|wireless|^en0$", re.IGNORECASE)
# Where libvirt, VirtualBox and Tailscale put themselves. Windows calls one just "Ethernet 2".
_VIRTUAL_BLOCKS = tuple(
    map(ip_network, ["192.168.122.0/24", "192.168.56.0/24", "100.64.0.0/10", "fd7a:115c:a1e0::/48"])
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_address(family: socket.AddressFamily) -> str | None:
    """The one that phones on the local network are likeliest to reach."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == family:
                address = ip_address(entry.address)
                virtual = _VIRTUAL_NAME.search(name) or any(address in b for b in _VIRTUAL_BLOCKS)
                # Container bridges live in the 172 block, but so do some schools.
                rank = (bool(virtual), not _WIRELESS_NAME.search(name), entry.address[:4] == "172.")
                if not address.is_loopback and not address.is_link_local:
                    ranked.append((rank, entry.address))
    return min(ranked)[1] if ranked else None
