"""Every rule of every format."""

from functools import cache

from steward_core.formats import FORMATS
from steward_core.model.findings import Rule, rules_in
from steward_core.rules import codes as common_codes


@cache
def rules_by_format() -> dict[str, tuple[Rule, ...]]:
    """By the format's title."""
    return {"Every format": rules_in(common_codes)} | {e.title: e.rules() for e in FORMATS}


def all_rules() -> tuple[Rule, ...]:
    return tuple(rule for rules in rules_by_format().values() for rule in rules)


def find_rule(code: str) -> Rule | None:
    return next((rule for rule in all_rules() if rule.code == code), None)
