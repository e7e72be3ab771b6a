"""Confines this process and all that it starts, and then becomes the command that it was given.

    python confine.py '[readable paths, writable paths]' COMMAND...

It is a script of its own, so that the command is rid of the library's memory.
"""

import ctypes
import json
import os
import platform
import resource
import struct
import sys
from contextlib import suppress
from pathlib import Path

_PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _SECCOMP_MODE_FILTER = 22, 36, 2
_SPARE_TASKS = 2_000
# The numbers of chmod, fchmod, fchmodat and fchmodat2, each with the place of its mode.
_CHMODS = {"x86_64": {90: 1, 91: 1, 268: 2, 452: 2}, "aarch64": {52: 1, 53: 2, 452: 2}}
# Classic BPF, as in seccomp(2).
_LOAD, _AND, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_ALLOW, _PRETEND = 0x7FFF_0000, 0x0005_0000  # the second is an errno of 0


def _prctl(option: int, *values: int) -> None:
    if ctypes.CDLL(None, use_errno=True).prctl(option, *map(ctypes.c_ulong, (*values, 0, 0, 0))):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")


def _cap_processes() -> None:
    """Stops a fork bomb that outruns the parent's looks. It counts all the user's threads."""
    with suppress(OSError, ValueError):
        tasks = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
        resource.setrlimit(resource.RLIMIT_NPROC, (tasks + _SPARE_TASKS,) * 2)


def _ignore_locking_out() -> None:
    """Makes a chmod that takes any right from the owner do nothing. Landlock allows any chmod."""
    steps = []
    for call, place in _CHMODS[platform.machine()].items():
        steps += [
            (_LOAD, 0, 0, 0),  # the call's number
            (_JUMP_IF_EQUAL, 0, 4, call),
            (_LOAD, 0, 0, 16 + 8 * place),
            (_AND, 0, 0, 0o700),
            (_JUMP_IF_EQUAL, 1, 0, 0o700),
            (_RETURN, 0, 0, _PRETEND),
        ]
    steps.append((_RETURN, 0, 0, _ALLOW))
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    header = ctypes.create_string_buffer(struct.pack("HP", len(steps), ctypes.addressof(program)))
    _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(header))


def main() -> None:
    import nono_py as nono

    allowed, modes = nono.CapabilitySet(), (nono.AccessMode.READ, nono.AccessMode.READ_WRITE)
    for paths, mode in zip(json.loads(sys.argv[1]), modes, strict=True):
        for path in paths:
            with suppress(FileNotFoundError):
                (allowed.allow_path if Path(path).is_dir() else allowed.allow_file)(path, mode)
    allowed.block_network()
    if sys.platform == "linux":
        # A process whose parent has ended then stays in the family, to be counted and ended.
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)
        _cap_processes()
        nono.apply_seccomp(allowed)  # Landlock alone would let UDP through
        _ignore_locking_out()
    else:
        nono.apply(allowed)
    os.execv(sys.argv[2], sys.argv[2:])


if __name__ == "__main__":
    main()
