"""Jupyter's messages, as they travel on a websocket."""

import json
import zlib
from collections.abc import Iterable, Sequence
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
_FLUSHED = b"\0\0\xff\xff"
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
    parent: Request | None = None,
    metadata: dict[str, Any] | None = None,
    buffers: Sequence[Any] = (),
) -> bytes:
    header = (_HEADER % (next(_numbers), kind)).encode()
    parts = (parent and parent.header, metadata, content)
    encoded = [_encode(part).encode() if part else b"{}" for part in parts]
    channel = "shell" if kind.endswith("_reply") else "iopub"
    message: bytes = serialize_msg_to_ws_v1([header, *encoded, *map(bytes, buffers)], channel)
    return message


def as_older(message: bytes) -> str | bytes:
    """The same message in the protocol that has no name."""
    channel, parts = deserialize_msg_from_ws_v1(message)
    whole = dict(zip(_PARTS, map(json.loads, parts[:4]), strict=True))
    whole |= {"channel": channel, "buffers": parts[4:]}
    older: str | bytes = serialize_binary_message(whole) if parts[4:] else _encode(whole)
    return older


def deflate(messages: Iterable[bytes], level: int) -> list[bytes]:
    """As RFC 7692 has it. They refer only to each other, so they can be sent at any time."""
    packer = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    packed = (packer.compress(each) + packer.flush(zlib.Z_SYNC_FLUSH) for each in messages)
    return [each.removesuffix(_FLUSHED) for each in packed]


def inflate(messages: Iterable[bytes]) -> list[bytes]:
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS)
    return [unpacker.decompress(each + _FLUSHED) for each in messages]
