"""ipywidgets imports IPython, which would add 3 MB and seconds to a page that has no cells."""

import sys
from types import ModuleType


def stand_in() -> None:
    def nothing(*_: object, **__: object) -> None:
        pass

    parts: dict[str, dict[str, object]] = {
        "IPython": {"get_ipython": nothing},
        "IPython.display": {"display": nothing, "clear_output": nothing},
        "IPython.core.interactiveshell": {"InteractiveShell": None},
    }
    for name, contents in parts.items():
        vars(sys.modules.setdefault(name, ModuleType(name))).update(contents)
