"""Starts a visitor's kernel, without the parts that only a person typing code would use."""

import os
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # None makes an import fail, and IPython does without these when it does.
    sys.modules.update(dict.fromkeys(["debugpy", "jedi"]))  # type: ignore[arg-type]
    from ipykernel.kernelapp import IPKernelApp

    IPKernelApp.launch_instance(
        [*sys.argv[1:], "--HistoryManager.enabled=False", "--log-level=ERROR"]
    )


if __name__ == "__main__":
    main()
