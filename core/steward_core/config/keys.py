"""Every key, declared once. The parser, the JSON Schema and the manual's table come from here."""

from dataclasses import dataclass
from typing import Literal, get_args

from steward_core.config import values
from steward_core.config.model import Block, Config, Level
from steward_core.model.verdict import OVERRIDE_LABEL


@dataclass(frozen=True, slots=True)
class Key:
    name: str  # with its section, if it has one: "review.mode"
    kind: values.Kind
    description: str
    shape: Literal["one", "list", "per rule"] = "one"

    @property
    def section(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def leaf(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def field(self) -> str:
        """Its name in `ReviewConfig` if it is of that section, and else in `Config`."""
        return self.leaf if self.section == "review" else self.name.replace(".", "_")

    @property
    def default(self) -> object:
        return getattr(Config().review if self.section == "review" else Config(), self.field)

    @property
    def expected(self) -> str:
        frame = {"one": "{}", "list": "a list of {}", "per rule": "rule codes, each with {}"}
        return frame[self.shape].format(self.kind.expected)


SECTIONS = {
    "hub": "The Hub that pushes shared files to this repository.",
    "review": "The weekly standing review.",
}

_BLOCK = values.choice(*get_args(Block))

KEYS = (
    Key("roots", values.ROOT, "The folders that hold records. Each is judged on its own.", "list"),
    Key(
        "block",
        _BLOCK,
        "Which errors fail the doctor check: those that the pull request introduces, all, or none.",
    ),
    Key("block_stale_index", _BLOCK, "The same choice for the index check."),
    Key("rules", values.choice(*get_args(Level)), "Changes a rule's severity.", "per rule"),
    Key(
        "ignore",
        values.GLOB,
        "Drops a finding if its file, or the file that it cites, matches.",
        "list",
    ),
    Key("comments", values.FLAG, "With `false`, a pull request gets only the checks."),
    Key("allow_override", values.FLAG, f"With `false`, the label `{OVERRIDE_LABEL}` is ignored."),
    Key(
        "quiet_authors",
        values.LOGIN,
        "Their pull requests get a comment only when something blocks.",
        "list",
    ),
    Key(
        "hub.senders",
        values.LOGIN,
        "Their pull requests may change the files that the Hub pushes.",
        "list",
    ),
    Key("review.schedule", values.SCHEDULE, "When the server posts the review."),
    Key("review.timezone", values.TIMEZONE, "The time zone of the schedule."),
    Key(
        "review.mode",
        values.choice("update", "new"),
        "Whether to keep one issue up to date, or to open a new one each time and close the last.",
    ),
    Key("review.open_days", values.DAYS, "An open question is listed once it is this old."),
    Key("review.snapshot_days", values.DAYS, "The Hub's snapshot is listed once it is this old."),
    Key("review.stale_days", values.DAYS, "A current-state page is stale once it is this old."),
    Key("review.labels", values.LABEL, "Put on the issue when it is opened.", "list"),
    Key("review.assignees", values.LOGIN, "Assigned to the issue when it is opened.", "list"),
)


def rule_codes() -> list[str]:
    # The catalogue imports every format, which a file without `rules` should not pay for.
    from steward_core.catalogue import all_rules

    return sorted({rule.code for rule in all_rules()})
