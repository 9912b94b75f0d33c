"""The server's log: one JSON object a line on standard error, with secrets taken out."""

import contextlib
import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from datetime import UTC, datetime

REDACTED = "[redacted]"

_SECRET_SHAPES = re.compile(
    r"gh[opsur]_[\w.-]{20,}|github_pat_\w{20,}"  # tokens
    r"|(?<![\w-])eyJ[\w-]{8,}\.[\w.-]+"  # JSON web tokens
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*-----)?"
    r"|(?i:authorization: (?:basic|bearer|token)) \S+"
    r"|(?<=://)[^/\s:@]*:[^/\s@]+(?=@)"  # a password in a URL
)
# Hiding a shorter secret would spell it out, by the gaps that it leaves in ordinary words.
_SHORTEST_SECRET = 8
REPEAT_AFTER = 600  # seconds before a warning that keeps coming is logged again
_BUILT_IN = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}

_fields: ContextVar[Mapping[str, object] | None] = ContextVar("log fields", default=None)
_secrets: set[str] = set()


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    # Libraries stay at warnings: their debug lines hold headers and bodies.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("steward_bot").setLevel(level)
    logging.captureWarnings(True)
    # While the database is down, each of DBOS's threads would say so every second.
    logging.getLogger("dbos").addFilter(RepeatFilter())


def hide(secret: str | None) -> None:
    """Redacts this value from now on. For a secret that no pattern would recognise."""
    if secret and len(secret) >= _SHORTEST_SECRET:
        _secrets.add(secret)


def redact(text: str) -> str:
    for secret in tuple(_secrets):
        text = text.replace(secret, REDACTED)
    return _SECRET_SHAPES.sub(REDACTED, text)


@contextlib.contextmanager
def context(**fields: object) -> Iterator[None]:
    """Adds the fields that are not empty to every line that this task logs inside the block.

    The fields of an enclosing context stay, so a line never loses its repository or pull request.
    """
    added = {name: value for name, value in fields.items() if value}
    token = _fields.set({**(_fields.get() or {}), **added})
    try:
        yield
    finally:
        _fields.reset(token)


class RepeatFilter(logging.Filter):
    """Passes one warning from each line of code in `REPEAT_AFTER` seconds, and every error."""

    def __init__(self) -> None:
        super().__init__()
        self._passed_at: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno > logging.WARNING:
            return True
        source = record.pathname, record.lineno
        if record.created - self._passed_at.get(source, 0) < REPEAT_AFTER:
            return False
        self._passed_at[source] = record.created
        return True


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **(_fields.get() or {}),
        }
        if record.name.startswith("steward_"):
            entry |= {name: value for name, value in vars(record).items() if name not in _BUILT_IN}
        else:
            entry["logger"] = record.name
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps({name: _safe(value) for name, value in entry.items()})


def _safe(value: object) -> object:
    return value if isinstance(value, int | float | None) else redact(str(value))
