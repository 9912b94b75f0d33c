"""The repositories' contents, and the changes that people make to them."""

from tests.support.records import (
    CONFIG,
    D1,
    DECISIONS,
    GUARDRAILS,
    GUARDRAILS_TEXT,
    L1,
    LEARNINGS,
    decisions,
    detail,
    entry,
    healthy_install,
    learnings,
)

CITED = "src/tides.py"


def install(mode):
    """Records with a question that has waited long, so that there is always a weekly issue."""
    question = detail("Q-001", "Who owns the buoys", "question", "open", created="2020-01-01")
    return healthy_install() | configuration(mode) | {"project-context/questions/q.md": question}


def citation(commit):
    cites = entry("L-002", "STEP is a minute", scope="Tides", evidence=f"`{CITED}@{commit[:12]}`")
    return {LEARNINGS: learnings(L1, cites)}


def configuration(mode, retired_status="error"):
    review = f'review: {{schedule: "* * * * *", mode: {mode}}}'
    return {CONFIG: f"{review}\nrules: {{retired-status: {retired_status}}}\n"}


def harmless(rng):
    return {f"notes/{rng.randrange(10**6)}.txt": "A note.\n"}


def new_record(rng, status="accepted"):
    """From a few IDs, so that two branches often take the same."""
    id = f"D-1{rng.randrange(12):02}"
    return {f"project-context/decisions/{rng.randrange(10**6)}.md": detail(id, status=status)}


def retired_status(rng):
    return new_record(rng, "approved")


def stale_index(rng):
    added = entry(f"D-00{rng.randrange(2, 10)}", "Poll buoys hourly", rng.choice(_STATUSES))
    return {DECISIONS: decisions(D1, added, indexed=[D1])}


def pushed_file(rng):
    return {GUARDRAILS: f"{GUARDRAILS_TEXT}Rule {rng.randrange(100)}.\n"}


def cited_code(rng):
    return {CITED: f"STEP = {rng.randrange(1, 60)}\n"}


def mend(rng):
    return {DECISIONS: decisions(D1), GUARDRAILS: GUARDRAILS_TEXT} | harmless(rng)


def any_edit(rng):
    edits = [harmless, new_record, retired_status, stale_index, pushed_file, cited_code, mend]
    return rng.choice(edits)(rng) | harmless(rng)


_STATUSES = ("accepted", "approved")
