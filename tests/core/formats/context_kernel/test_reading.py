import pytest

from tests.support.engine import audit, codes, judge, review
from tests.support.kernel import KERNEL, OLD_JOURNAL
from tests.support.records import CONFIG
from tests.support.sample_repo import Install, healthy, places

TEXT = healthy("context-kernel")[KERNEL]
TWO_SECTIONS = "## North Star\n## Open Questions\n"


@pytest.mark.parametrize(
    ("files", "is_claimed"),
    [
        ({KERNEL: "# Project Kernel\n\nGoals and rules.\n"}, False),
        ({KERNEL: TWO_SECTIONS + "## North Star\n## Fork Checkpoint\n"}, False),
        ({KERNEL: TWO_SECTIONS + "```\n## Resume Protocol\n```\n"}, False),
        ({KERNEL: "Build notes\n".encode("utf-16")}, False),
        ({"KERNEL.md": TEXT, "docs/.kernel/KERNEL.md": TEXT, ".kernel/kernel.md": TEXT}, False),
        ({KERNEL: TWO_SECTIONS + "## Historical Context (compacted)\n"}, True),
        ({KERNEL: "Kernel-Version: 7\n"}, True),
    ],
)
def test_detection(repo, files, is_claimed):
    repo.commit(files)

    assert audit(repo).formats == ("context-kernel",) * is_claimed


def test_an_unreadable_kernel_is_known_by_its_journals(kernel):
    repo = kernel.commit((KERNEL, TEXT.encode("utf-16")))

    assert places(audit(repo)) == places(judge(repo)) == [f"unreadable-record {KERNEL}:None"]


def test_a_root_is_judged_on_its_own(repo):
    kernel = Install.of_cases(repo, "context-kernel", "apps/seeds/", {CONFIG: "roots: [apps/*]\n"})
    assert codes(audit(repo)) == []

    kernel.commit(("README.md", "Elsewhere.\n"), date="2026-06-01T10:00:00Z")
    assert "kernel-behind-repository" not in [item.kind for item in review(repo).items]

    kernel.commit(("apps/seeds/outputs/stock.csv", "12", "9"), (f"apps/seeds/{OLD_JOURNAL}", None))
    assert places(judge(repo)) == [
        f"kernel-artifact-stale apps/seeds/{KERNEL}:17",
        f"kernel-log-rewritten apps/seeds/{OLD_JOURNAL}:None",
    ]
