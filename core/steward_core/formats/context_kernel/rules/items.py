"""Open questions and the fork checkpoint."""

from collections.abc import Iterator

from steward_core.formats.context_kernel import codes
from steward_core.formats.context_kernel.kernel import Kernel
from steward_core.formats.context_kernel.page import CHECKPOINT, QUESTIONS, split_at
from steward_core.model.findings import Finding
from steward_core.quoting import quote

_CHECKPOINT_LABELS = ("Created", "From-context", "Resume instructions")


def check(kernel: Kernel) -> Iterator[Finding]:
    for number, text in kernel.page.items[QUESTIONS]:
        if split_at(text, "blocking")[1] is None:
            message = (
                f"The question {quote(text, 100)} does not say what waits on it. "
                "Add `— blocking:` and what does."
            )
            yield codes.QUESTION_FORMAT.at(kernel.path, number, message, title=text, subject=text)
    yield from _check_checkpoint(kernel)


def _check_checkpoint(kernel: Kernel) -> Iterator[Finding]:
    items, section = kernel.page.items[CHECKPOINT], kernel.page.section(CHECKPOINT)
    for label in _CHECKPOINT_LABELS:
        if items and section and all(split_at(item.text, label)[1] is None for item in items):
            message = (
                f"`{CHECKPOINT}` has no `{label}:` bullet. "
                "Add it, or clear the checkpoint if it has been used."
            )
            line = section.heading.line
            yield codes.CHECKPOINT_INCOMPLETE.at(kernel.path, line, message, subject=label)
