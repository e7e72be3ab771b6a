"""Jupyter's messages, as they travel on a websocket."""

import json
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from jupyter_client.jsonutil import json_default
from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    deserialize_msg_from_ws_v1,
    serialize_binary_message,
    serialize_msg_to_ws_v1,
)

# The older protocol has no name. A proxy that drops the header forces it.
PROTOCOL = "v1.kernel.websocket.jupyter.org"
MAX_TEXT_BYTES = 100_000  # of a message, without the file that may come with it

_MOST_PARTS = 16
_PARTS = ("header", "parent_header", "metadata", "content")
_HEADER = '{"msg_id":"%d","msg_type":"%s","session":"dragonwidgets","username":"","version":"5.3"}'
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=json_default).encode
_numbers = count()


class WireError(Exception):
    """A browser sent something that is not a message, or too long a one."""


class Request(NamedTuple):
    header: dict[str, str]
    content: dict[str, Any]
    buffers: list[bytes]


def _split(raw: str | bytes, protocol: str | None) -> tuple[Any, Any, list[bytes]]:
    if isinstance(raw, str):
        if len(raw) > MAX_TEXT_BYTES:
            raise WireError("too large")
        whole = json.loads(raw)
        return whole["header"], whole["content"], []
    # The decoders believe a frame's count of its parts, and would loop for as long as it says.
    parts = int.from_bytes(raw[:8], "little") if protocol else int.from_bytes(raw[:4], "big")
    if parts > _MOST_PARTS:
        raise ValueError
    if protocol:
        header, _, _, content, *buffers = deserialize_msg_from_ws_v1(raw)[1]
        if len(header) + len(content) > MAX_TEXT_BYTES:
            raise WireError("too large")
        return json.loads(header), json.loads(content), buffers
    if (int.from_bytes(raw[8:12], "big") if parts > 1 else len(raw)) > MAX_TEXT_BYTES:
        raise WireError("too large")
    whole = deserialize_binary_message(raw)
    return whole["header"], whole["content"], whole["buffers"]


def read(raw: str | bytes, protocol: str | None) -> Request:
    try:
        header, content, buffers = _split(raw, protocol)
        named = {key: str(header[key])[:100] for key in ("msg_id", "msg_type", "session")}
        return Request(named, {**content}, buffers)
    except WireError:
        raise
    except Exception as error:  # whatever bytes that are no message do to a decoder
        raise WireError("not readable") from error


def write(
    kind: str,
    content: dict[str, Any],
    protocol: str | None,
    parent: Request | None = None,
    metadata: dict[str, Any] | None = None,
    buffers: Sequence[Any] = (),
) -> str | bytes:
    header = _HEADER % (next(_numbers), kind)
    parts = (parent and parent.header, metadata, content)
    channel, files = "shell" if kind.endswith("_reply") else "iopub", list(map(bytes, buffers))
    frame: str | bytes
    if protocol:
        encoded = [_encode(part).encode() if part else b"{}" for part in parts]
        frame = serialize_msg_to_ws_v1([header.encode(), *encoded, *files], channel)
    else:
        filled = (json.loads(header), *(part or {} for part in parts))
        whole = dict(zip(_PARTS, filled, strict=True), channel=channel, buffers=files)
        frame = serialize_binary_message(whole) if files else _encode(whole)
    return frame
