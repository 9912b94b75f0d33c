"""`context-steward explain`: what a code means, or the list of codes."""

import textwrap
from difflib import get_close_matches

from steward_bot.cli.terminal import write
from steward_core import StewardError
from steward_core.catalogue import all_rules, find_rule, rules_by_format
from steward_core.model.findings import Rule
from steward_core.quoting import quote


def run(*, code: str | None) -> int:
    if code is None:
        write(_listing())
        return 0
    if rule := find_rule(code):
        write(_explanation(rule))
        return 0
    near = get_close_matches(code, [rule.code for rule in all_rules()], n=1)
    hint = f"Did you mean `{near[0]}`?" if near else "`context-steward explain` lists them."
    raise StewardError(f"{quote(code)} is not a code. {hint}")


def _listing() -> str:
    width = max(len(rule.code) for rule in all_rules())
    return "\n\n".join(
        "\n".join([title, *(f"  {r.code:{width}}  {r.severity:7}  {r.headline}" for r in rules)])
        for title, rules in rules_by_format().items()
    )


def _explanation(rule: Rule) -> str:
    paragraphs = (
        f"{rule.code}: {rule.headline} ({rule.severity}, in the {rule.gate} check)",
        rule.explanation,
        f"To fix it: {rule.remedy}",
        f"To change its level, set `rules: {{{rule.code}: error | warning | notice | off}}`"
        " in .github/context-steward.yml.",
    )
    return "\n\n".join(textwrap.fill(text, 88, break_on_hyphens=False) for text in paragraphs)
