"""Jupyter's messages, as they travel on a websocket."""

import json
import struct
import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, count, pairwise
from typing import Any, NamedTuple

from dragonwidgets.words import _

# The older protocol has no name. A proxy that drops the header forces it.
PROTOCOL = "v1.kernel.websocket.jupyter.org"
MAX_TEXT_BYTES = 100_000  # of a message, without the file that may come with it

_MOST_PARTS = 16
_FLUSHED = b"\0\0\xff\xff"
_PARTS = ("header", "parent_header", "metadata", "content")
_HEADER = '{"msg_id":"%d","msg_type":"%s","session":"dragonwidgets","username":"","version":"5.3"}'
_encode = json.JSONEncoder(
    separators=(",", ":"), check_circular=False, default=lambda numpy_value: numpy_value.tolist()
).encode
_numbers = count()


class WireError(Exception):
    """A browser sent something that is not a message, or too long a one."""


class Request(NamedTuple):
    header: dict[str, str]
    content: dict[str, Any]
    buffers: list[bytes]


def _join(parts: Sequence[bytes]) -> bytes:
    """A count, then where each part begins and the last one ends, then the parts."""
    offsets = list(accumulate(map(len, parts), initial=8 * (len(parts) + 2)))
    return b"".join([struct.pack(f"<{len(offsets) + 1}Q", len(offsets), *offsets), *parts])


def _parts(raw: bytes, protocol: str | None) -> list[bytes]:
    """The older protocol has smaller numbers, and does not say where its last part ends."""
    order, kind = "<Q" if protocol else ">I"
    (number,) = struct.unpack_from(order + kind, raw)
    offsets = struct.unpack_from(f"{order}{number}{kind}", raw, struct.calcsize(kind))
    return [raw[start:end] for start, end in pairwise(offsets if protocol else (*offsets, None))]


def _split(raw: str | bytes, protocol: str | None) -> tuple[Any, Any, list[bytes]]:
    texts: Sequence[str | bytes]
    if isinstance(raw, str):
        texts, buffers = [raw], []
    # Parts may overlap, so many of them would be many copies of a large frame.
    elif (int.from_bytes(raw[:8], "little") if protocol else int.from_bytes(raw[:4])) > _MOST_PARTS:
        raise ValueError
    elif protocol:
        _channel, header, _parent, _metadata, content, *buffers = _parts(raw, protocol)
        texts = header, content
    else:
        whole, *buffers = _parts(raw, protocol)
        texts = [whole]
    if sum(map(len, texts)) > MAX_TEXT_BYTES:
        raise WireError(_("This page sent a message that is too large."))
    first, *more = map(json.loads, texts)
    return (first, more[0], buffers) if more else (first["header"], first["content"], buffers)


def read(raw: str | bytes, protocol: str | None) -> Request:
    try:
        header, content, buffers = _split(raw, protocol)
        named = {key: str(header[key])[:100] for key in ("msg_id", "msg_type", "session")}
        return Request(named, {**content}, buffers)
    except WireError:
        raise
    except Exception as error:  # whatever bytes that are no message do to a decoder
        raise WireError(_("This page sent a message that is not readable.")) from error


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
    channel = b"shell" if kind.endswith("_reply") else b"iopub"
    return _join([channel, header, *encoded, *map(bytes, buffers)])


def as_older(message: bytes) -> str | bytes:
    """The same message in the protocol that has no name."""
    channel, *parts = _parts(message, PROTOCOL)
    whole = dict(zip(_PARTS, map(json.loads, parts[:4]), strict=True))
    whole["channel"] = channel.decode()
    if not parts[4:]:
        return _encode(whole | {"buffers": []})
    parts = [_encode(whole).encode(), *parts[4:]]
    offsets = accumulate(map(len, parts[:-1]), initial=4 * (len(parts) + 1))
    return b"".join([struct.pack(f">{len(parts) + 1}I", len(parts), *offsets), *parts])


def deflate(messages: Iterable[bytes], level: int) -> list[bytes]:
    """Compresses messages for a websocket.

    As in RFC 7692. They refer only to each other, so they can be sent at any time.
    """
    packer = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    packed = (packer.compress(each) + packer.flush(zlib.Z_SYNC_FLUSH) for each in messages)
    return [each.removesuffix(_FLUSHED) for each in packed]


def inflate(messages: Iterable[bytes]) -> list[bytes]:
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS)
    return [unpacker.decompress(each + _FLUSHED) for each in messages]
