"""What the expert has learnt of some rules, as a file that the site or the browser keeps."""

from io import BytesIO
from typing import Any

import numpy as np

from dragonwidgets.chances import cache
from dragonwidgets.engine.state import Rules

_MOST_BYTES = 8_000_000  # of a table; a larger one is quicker solved than fetched


def packed(rules: Rules) -> bytes:
    """Packs what the expert has learnt for these rules, which may be nothing."""
    tables: dict[str, Any] = {
        key: table
        for key, table in cache.in_memory().items()
        if key.endswith(cache.fingerprint(rules)) and table.nbytes <= _MOST_BYTES
    }
    np.savez_compressed(file := BytesIO(), **tables)
    return file.getvalue() if tables else b""


def adopt(data: bytes) -> None:
    with np.load(BytesIO(data)) as tables:
        cache.adopt(dict(tables))
