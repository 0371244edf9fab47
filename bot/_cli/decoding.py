"""Bytes to lines of text, however an editor or a shell saved them."""

import codecs
import io
from collections.abc import Callable, Iterator

_CHUNK = 65_536


def read_lines(read: Callable[[int], bytes], longest: int) -> Iterator[str]:
    """Each line as soon as it is whole. Of an overlong one, only enough is kept to show that it was."""
    begun = ""
    for text in _decoded(read):
        # Files joined end to end have a byte order mark at the start of each.
        *lines, begun = (line.removeprefix("\ufeff")[: longest + 1] for line in (begun + text).split("\n"))
        yield from lines
    if begun:
        yield begun


def _decoded(read: Callable[[int], bytes]) -> Iterator[str]:
    data = read(_CHUNK)
    if len(data) == 1 and data != b"\n":
        data += read(_CHUNK)
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(encoding_of(data))(errors="replace"), translate=True
    )
    while data:
        yield decoder.decode(data)
        data = read(_CHUNK)
    yield decoder.decode(b"", final=True)


def encoding_of(start: bytes) -> str:
    """Windows PowerShell writes UTF-16."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    match list(map(bool, start[:4])):
        case [True, False, True, False]:
            return "utf-16-le"
        case [False, True, False, True]:
            return "utf-16-be"
    return "utf-8-sig"
