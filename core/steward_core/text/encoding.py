"""Between bytes and text. A byte that is not UTF-8, as in some paths, survives the round trip."""

import re

# A JSON escape can make half a surrogate pair, which stands for no byte.
_HALF_PAIR = "[\ud800-\udc7f\udd00-\udfff]"


def file_text(content: bytes) -> str:
    """A file's text, without a byte order mark, with LF line ends, and U+FFFD for a bad byte."""
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def to_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def to_bytes(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return re.sub(_HALF_PAIR, "?", text).encode("utf-8", "surrogateescape")
