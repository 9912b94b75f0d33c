import pytest

from tests.support.engine import judge, review
from tests.support.kernel import KERNEL, checkpoint, decide, padding
from tests.support.sample_repo import TODAY


def ages(repo, kind):
    return [item.age_days for item in review(repo, today=TODAY).items if item.kind == kind]


def test_what_waits_comes_oldest_first(kernel):
    repo = kernel.commit(
        (KERNEL, "- Price metal tins.", "- Price metal tins.\n- Call the council.\n- None"),
        (KERNEL, "2026-02-24", "2026-03-01"),
        checkpoint("Created: 2026-02-01 09:00", "From-context: x", "Resume instructions: order"),
        author="Grace",
    )

    items = review(repo, today=TODAY).items

    assert [(item.kind, item.title, item.age_days, item.owner) for item in items] == [
        ("kernel-fork-checkpoint", "Fork Checkpoint", 59, "Grace"),
        ("kernel-artifact-stale", "stock list: outputs/stock.csv", 34, "Ada Example"),
        ("kernel-open-question", "Who keeps the shed key?", 30, "Ada Example"),
        ("kernel-pending-handoff", "Price metal tins.", 30, "Ada Example"),
        ("kernel-pending-handoff", "Call the council.", 29, "Grace"),
    ]
    assert "`opening hours`" in items[2].summary
    assert len({item.key for item in items}) == len(items)


def test_an_undated_checkpoint_is_as_old_as_its_line(kernel):
    assert ages(kernel.commit(checkpoint("From-context: x")), "kernel-fork-checkpoint") == [29]


def test_compaction_has_been_due_since_the_kernel_last_grew_too_large(kernel):
    repo = kernel.repo
    small = repo.read(KERNEL)
    kernel.commit(padding(repo, 21_000))
    kernel.commit((KERNEL, small))
    kernel.commit(padding(repo, 21_000), date="2026-03-12T10:00:00Z")
    assert ages(repo, "kernel-size-high") == [20]

    kernel.commit(padding(repo, 26_000), date="2026-03-15T10:00:00Z")
    assert ages(repo, "kernel-size-over") == [20]
    assert review(repo).errors == ()


@pytest.mark.parametrize(("day", "found"), [("2026-03-16", []), ("2026-03-17", [30])])
def test_a_kernel_that_the_work_has_left_behind(kernel, day, found):
    repo = kernel.commit(("seeds.txt", "beans\n"), date=f"{day}T10:00:00Z")

    assert ages(repo, "kernel-behind-repository") == found


def test_related_items_come_in_the_format_s_order(kernel):
    kernel.commit(
        decide(
            "[2026-02-18] Count in `outputs/stock.csv` — rationale: simple",
            "[2026-02-19] Keep `outputs` public — rationale: trust",
            "[2026-02-20] SUPERSEDES: Keep `outputs` public — new direction: members only",
            "[2026-02-21] SUPERSEDES: members only — new direction: the committee only",
            "[2026-02-22] Print `outputs/launch.md` — rationale: no signal",
        ),
        (KERNEL, "the paper packets", "`outputs/stock.csv`"),
        (KERNEL, "the shed key", r"`D:\seeds\outputs\stock.csv`"),
        (KERNEL, "metal tins", "`outputs/`"),
    )
    repo = kernel.commit(
        ("outputs/stock.csv", None),
        (KERNEL, "no signal\n", "no signal\n- [2026-03-03] Stop counting — rationale: time\n"),
        (KERNEL, "owns scales", "owns scales (still true)"),
    )

    assert [(record.line, record.reason) for record in judge(repo).related] == [
        (23, "summarises `outputs/stock.csv`"),
        (11, "is a decision about `outputs/stock.csv`"),
        (14, "supersedes a decision about `outputs`"),
        (27, "is a threat about `outputs/stock.csv`"),
        (19, "is an open question about `outputs/stock.csv`"),
        (30, "is a pending hand-off about `outputs`"),
        (16, "is a new locked decision: confirm or correct it"),
    ]


def test_an_artifact_waits_only_for_a_change_to_what_its_summary_says(kernel):
    def waiting():
        items = review(repo, today=TODAY).items
        return [item.is_waiting for item in items if item.cites == "outputs/prices.py"]

    def prices(deposit, more=""):
        return {"outputs/prices.py": f"DEPOSIT_PENCE = {deposit}\n{more}"}

    summary = "- prices: `outputs/prices.py` — `DEPOSIT_PENCE` is 250, last touched: 2026-03-02"
    repo = kernel.commit((KERNEL, "## Active Artifacts", f"## Active Artifacts\n{summary}"))
    repo.commit(prices(250), date="2026-03-02T12:00:00Z")
    repo.commit(prices(250, "\n\ndef greet():\n    return 1\n"), date="2026-03-10T12:00:00Z")
    assert waiting() == [False]

    repo.commit(prices(900), date="2026-03-11T12:00:00Z")
    assert waiting() == [True]
