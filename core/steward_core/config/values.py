"""The kinds of value that a key takes: how each is read, and what the JSON Schema says of it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from importlib.resources import files
from unicodedata import normalize

from steward_core.quoting import quote, quote_all

Schema = dict[str, object]

MAX_DAYS = 36_500
_TRUE = ("true", "yes", "on")
_FALSE = ("false", "no", "off")
_LOGIN = r"@?[A-Za-z0-9][A-Za-z0-9_.-]*(\[bot\])?"
_CRON_NICKNAMES = {"@daily": "0 0 * * *", "@weekly": "0 0 * * SUN", "@monthly": "0 0 1 * *"}


class BadValueError(ValueError):
    """The message completes "`key` cannot be `value`: …"."""


@dataclass(frozen=True, slots=True)
class Kind:
    expected: str  # completes "`key` takes …"
    read: Callable[[str], object]
    schema: Schema


def nearest(text: str, choices: Iterable[str]) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    return by_lower[
        get_close_matches(normalize("NFKC", text[:100]).lower(), by_lower, n=1, cutoff=0)[0]
    ]


def choice(*choices: str) -> Kind:
    listed = quote_all(choices, joint="or")
    switched_off = next((word for word in ("off", "none") if word in choices), None)

    def read(text: str) -> str:
        word = text.lower()
        if switched_off == "off" and word in _FALSE:
            return "off"
        if word in choices:
            return word
        guess = switched_off if switched_off and word in _FALSE else nearest(word, choices)
        raise BadValueError(f"it takes {listed}. Did you mean {quote(guess)}?")

    # A YAML 1.1 editor reads a bare `off` as false.
    return Kind(listed, read, {"enum": [*choices, False] if "off" in choices else list(choices)})


def _flag(text: str) -> bool:
    if text.lower() not in _TRUE + _FALSE:
        guess = "true" if nearest(text, _TRUE + _FALSE) in _TRUE else "false"
        raise BadValueError(f"it takes `true` or `false`. Did you mean `{guess}`?")
    return text.lower() in _TRUE


def _days(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > MAX_DAYS:
        raise BadValueError(f"it takes a whole number of days, from 0 to {MAX_DAYS}.")
    return int(text)


def _login(text: str) -> str:
    if not re.fullmatch(_LOGIN, text):
        raise BadValueError("that is not one GitHub login. Write several as `[ada, grace]`.")
    return text.removeprefix("@")


def _label(text: str) -> str:
    if not 0 < len(text) <= 50:
        raise BadValueError("a label has 1 to 50 characters.")
    return text


def _glob(text: str) -> str:
    pattern = text.replace("\\", "/")
    if not pattern:
        raise BadValueError("a pattern cannot be empty.")
    if pattern.startswith("!"):
        raise BadValueError("a pattern cannot be negated with `!`.")
    if ".." in pattern.split("/"):
        raise BadValueError("a path cannot hold `..`, which could leave the repository.")
    return pattern


def _root(text: str) -> str:
    pattern = _glob(text)
    relative = "/".join(part for part in pattern.split("/") if part not in ("", ".")) or "."
    if re.match("/|~/|[A-Za-z]:/", pattern):
        hint = f" Did you mean {quote(relative)}?" if pattern[0] == "/" else ""
        raise BadValueError(f"a root is a path inside the repository, from its top.{hint}")
    return relative


def _schedule(text: str) -> str | None:
    from cronsim import CronSim, CronSimError

    if text.lower() in _FALSE:
        return None
    fields = _CRON_NICKNAMES.get(text.lower(), text).split()
    advice = "Write five cron fields, such as `0 9 * * MON`, or `off`."
    if len(fields) != 5 or len(text) > 500:
        raise BadValueError(f"that is not a cron line. {advice}")
    try:
        next(CronSim(" ".join(fields), datetime(2000, 1, 1, tzinfo=UTC)))
    except CronSimError as error:
        raise BadValueError(f"{str(error).lower()}. {advice}") from None
    except (StopIteration, ValueError):
        raise BadValueError(f"that time never comes. {advice}") from None
    return " ".join(fields)


def _timezone(text: str) -> str:
    # The package's list rather than the system's, so that every machine accepts the same names.
    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    by_lower = {name.lower(): name for name in names}
    if text.lower() in by_lower:
        return by_lower[text.lower()]
    by_city = {name.rpartition("/")[2].lower(): name for name in names}
    guess = by_city.get(text.lower().replace(" ", "_")) or nearest(text, names)
    raise BadValueError(f"that is not an IANA time zone. Did you mean {quote(guess)}?")


_TEXT: Schema = {"type": "string", "minLength": 1}

FLAG = Kind("`true` or `false`", _flag, {"type": "boolean"})
DAYS = Kind("a number of days", _days, {"type": "integer", "minimum": 0, "maximum": MAX_DAYS})
LOGIN = Kind("logins", _login, {"type": "string", "pattern": f"^{_LOGIN}$"})
LABEL = Kind("labels", _label, {**_TEXT, "maxLength": 50})
GLOB = Kind("globs", _glob, _TEXT)
ROOT = Kind("folders or globs", _root, _TEXT)
SCHEDULE = Kind("a cron line, or `off`", _schedule, {"anyOf": [_TEXT, {"const": False}]})
TIMEZONE = Kind("an IANA time zone", _timezone, _TEXT)
