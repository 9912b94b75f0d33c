"""Writes docs/rules.md from the rules' own declarations."""

import sys

from steward_core.catalogue import codes_by_format
from steward_core.model.findings import ItemKind, Rule

_INTRODUCTION = """\
# Rules

<!-- Generated from each format's codes.py by `make docs`. -->

An **error** blocks a pull request that introduces it. A **warning** is commented on, and passes. A
**notice** appears only in the check's summary. [`rules`](configuration.md) changes a code's level,
and `context-steward explain CODE` prints its entry.

A **weekly item** is listed in the [weekly review](weekly-review.md), never on a pull request. In
`rules`, `off` drops it, `notice` makes it a hint, and `warning` or `error` makes a hint a full
item."""


def rules_page() -> str:
    parts = [_INTRODUCTION]
    for title, rules in codes_by_format().items():
        parts += [f"## {title}", *map(_entry, rules)]
    return "\n\n".join(parts) + "\n"


def _entry(rule: Rule | ItemKind) -> str:
    level = "weekly item"
    if isinstance(rule, Rule):
        level = rule.severity + (", in the index check" if rule.gate == "index" else "")
    return (
        f"### {rule.code}\n\n**{rule.headline}** ({level}). {rule.explanation}\n\n"
        f"*To fix it:* {rule.remedy}"
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(rules_page().encode())
