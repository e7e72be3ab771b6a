"""Jupyter's files for `dragonwidgets lab` and Binder, which `jupyter/config/` names."""

from pathlib import Path

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from dragonwidgets.cli.lab import INDEX, bundled_notebooks


class WithReadOnlyIndex(AsyncLargeFileManager):
    """Calls the course's index read-only, which is how JupyterLab knows to start no kernel for it.

    An index that somebody has changed is their own notebook, and may have code.
    """

    def is_writable(self, path: str) -> bool:
        file = Path(self.root_dir, path.strip("/"))
        writable = super().is_writable(path)  # type: ignore[no-untyped-call]
        return writable and not (file.name == INDEX and _is_our_index(file))


def _is_our_index(file: Path) -> bool:
    ours = (bundled_notebooks() / INDEX).read_bytes()
    try:
        return file.stat().st_size == len(ours) and file.read_bytes() == ours
    except OSError:
        return False
