"""Confines this process and all that it starts, and then becomes the command that it was given.

    python confine.py '[readable paths, writable paths]' COMMAND...

It is a script of its own, so that the command is rid of the library's memory.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    import nono_py as nono

    allowed, modes = nono.CapabilitySet(), (nono.AccessMode.READ, nono.AccessMode.READ_WRITE)
    for paths, mode in zip(json.loads(sys.argv[1]), modes, strict=True):
        for path in paths:
            with suppress(FileNotFoundError):
                (allowed.allow_path if Path(path).is_dir() else allowed.allow_file)(path, mode)
    allowed.block_network()
    if sys.platform == "linux":
        import ctypes

        # A process whose parent has ended then stays in the family, to be counted and ended.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        nono.apply_seccomp(allowed)  # Landlock alone would let UDP through
    else:
        nono.apply(allowed)
    os.execv(sys.argv[2], sys.argv[2:])


if __name__ == "__main__":
    main()
