"""Work orders: the files in `ai-state/tasks/`."""

import re
from dataclasses import dataclass

from steward_core.formats.context_spine.syntax import body, section, status_in, under_label
from steward_core.model.findings import Finding, Fix, Rule
from steward_core.text.document import Document
from steward_core.text.inline import cited_paths
from steward_core.text.markdown import Line, headings, numbered
from steward_core.text.paths import name_of

STATUSES = ("Proposed", "Accepted", "Active", "Blocked", "Done", "Superseded")
ORDER_NAME = re.compile(r"(T-[0-9]++).*\.md", re.DOTALL)


@dataclass(frozen=True, slots=True, eq=False)
class Order:
    id: str
    title: str
    document: Document
    status: str | None
    status_line: Line | None

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def line(self) -> int:
        return self.status_line.number if self.status_line else 1

    @property
    def is_approved(self) -> bool:
        return self.status in ("Accepted", "Active")

    @property
    def is_closed(self) -> bool:
        return self.status in ("Done", "Superseded")

    @property
    def forbidden(self) -> list[str]:
        scope = body(self.document, "Scope") or numbered(self.document.prose)
        lines = under_label(scope, "Forbidden:")
        return list(dict.fromkeys(cited for line in lines for cited in cited_paths(line.text)))

    def finding(
        self, rule: Rule, line: int, message: str, subject: str = "", fix: Fix | None = None
    ) -> Finding:
        path, id = self.path, self.id
        return rule.at(path, line, message, record=id, title=self.title, subject=subject, fix=fix)


def order_id(path: str) -> str | None:
    found = ORDER_NAME.fullmatch(name_of(path))
    return found[1] if found else None


def parse_order(document: Document) -> Order:
    id = order_id(document.path) or ""
    title = next((found.title for found in headings(document.prose) if found.level == 1), "")
    found = section(document, "Status")
    line = found.first_line if found and found.heading.level == 2 else None
    status = status_in(line.text, STATUSES) if line else None
    return Order(id, title.removeprefix(id).lstrip(" :—–-"), document, status, line)
