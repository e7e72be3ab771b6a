"""What the server tells a visitor's kernel, through its environment."""

import json
import os
from dataclasses import asdict, dataclass, field
from typing import Any

_VARIABLE = "DRAGONWIDGETS_TICKET"


@dataclass
class Ticket:
    folder: str
    visitor: str
    match: str | None = None
    host: str | None = None  # of a room
    settings: dict[str, Any] = field(default_factory=dict)
    invitation: str = ""
    reaches_others: bool = False
    # In case the store fails: the record of a match that is not saved, and the reason.
    unsaved: str = ""
    trouble: str | None = None

    def as_environment(self) -> dict[str, str]:
        return {_VARIABLE: json.dumps(asdict(self))}

    @classmethod
    def from_environment(cls) -> "Ticket":
        return cls(**json.loads(os.environ[_VARIABLE]))
