"""A hand-in's environment, and what it may read and write."""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from dragonwidgets.arena.hand_ins.running.private_copy import PrivateCopy
from dragonwidgets.arena.hand_ins.scratch import MARK
from dragonwidgets.engine.errors import OptionError

_PACKAGE = Path(__file__).parents[3]
_START = f"from {__package__}.child import main; main()"
# Not the whole of a prefix, which may be /usr, or a course's own folder.
_OF_A_PREFIX = ("bin", "sbin", "lib", "lib64", "libexec", "share", "ssl", "pyvenv.cfg")
_OF_A_FRAMEWORK = ("Python", "Resources")  # on macOS
_SYSTEM = (
    *("/System", "/Library/Frameworks", "/nix/store", "/var/cache/fontconfig"),
    *("/opt/homebrew", "/opt/local", "/usr/local/Cellar", "/usr/local/opt"),
    *(f"/etc/{name}" for name in ("ld.so.cache", "alternatives", "fonts", "localtime", "passwd")),
    *(f"/etc/{name}" for name in ("mime.types", "os-release", "ssl/certs", "ssl/openssl.cnf")),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
    *("/dev/urandom", "/dev/random", "/dev/zero"),
)
_NEEDED_BY_PYTHON = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_SETTINGS = {
    **{"LANG": "C.UTF-8", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "PYTHONDONTWRITEBYTECODE": "1"},
    **{"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    **{"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "CONDA_DRY_RUN": "1"},
}


@cache
def can_confine() -> bool:
    try:
        import nono_py
    except ImportError:  # it is not made for this system, or for this Python
        return False
    return bool(nono_py.is_supported())


def must_confine(own: bool, unconfined: bool) -> bool:
    """One file of the user's `own` runs in any case."""
    if not (own or unconfined or can_confine()):
        raise OptionError(
            "This system cannot confine the hand-ins, which could then read, change and send "
            "anything that you can. Mark them on Linux 5.13 or later (WSL 2 will do) or on macOS, "
            "with Python 3.11 to 3.14. Or use a container, a virtual machine or a spare account, "
            "and pass --unconfined there; in Python, unconfined=True."
        )
    return not unconfined and can_confine()


def _libraries() -> list[str]:
    return [entry for entry in sys.path if entry.endswith("-packages")]


def launch(copy: PrivateCopy, confined: bool) -> tuple[list[str], dict[str, str]]:
    """Gives the command and the environment for a hand-in's process."""
    files, home, ours = copy.files, copy.home, copy.folder / "lib"
    ours.mkdir()
    # Through a link, since what lies beside the package may be a whole checkout.
    with suppress(OSError):  # as on Windows
        (ours / _PACKAGE.name).symlink_to(_PACKAGE)
    found_in = ours if (ours / _PACKAGE.name).exists() else _PACKAGE.parent
    elsewhere = (entry for entry in _libraries() if not entry.startswith(sys.prefix))
    environment = {name: os.environ[name] for name in _NEEDED_BY_PYTHON if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(home)) | _SETTINGS
    environment[MARK] = str(copy.folder)
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    environment["PYTHONPATH"] = os.pathsep.join([str(found_in), *elsewhere])
    command = [sys.executable, "-P", "-c", _START]
    if confined:
        prefixes = {"/", "/usr", "/usr/local", sys.prefix, sys.base_prefix}
        readable = [str(Path(prefix, part)) for prefix in prefixes for part in _OF_A_PREFIX]
        readable += [str(Path(sys.base_prefix, part)) for part in _OF_A_FRAMEWORK]
        readable += [*_SYSTEM, *_libraries(), str(_PACKAGE), str(ours)]
        paths = json.dumps([readable, [str(files), str(home), os.devnull]])
        command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("confine.py")),
            paths,
            *command,
        ]
    return command, environment
