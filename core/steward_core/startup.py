"""Cheaper ways to define classes and patterns, since importing is most of a small `check`."""

import re
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def read_only(cls: type[_Class]) -> type[_Class]:
    """A dataclass that compares by identity, and that mypy alone keeps from being changed.

    `frozen=True` takes several times as long, both to define the class and to make each instance.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` slowly makes one up
    return dataclass(eq=False, repr=False)(cls)


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, put off until the first use. For a costly pattern that few runs need.

    Only call its methods: it is not the object that a match has as `.re`.
    """
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(*self._arguments), name)
        return value
