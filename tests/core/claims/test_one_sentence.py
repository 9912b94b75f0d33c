"""One sentence, in all seven formats: on a pull request, in an audit and in the weekly review."""

import re
import sys

import pytest

from steward_core import Config, Repository
from steward_core.claims import kinds
from steward_core.claims.claim import Binding, ClaimKind, Fate
from steward_core.engine.listing import list_records
from steward_core.records.record import Mention
from tests.core.formats.test_shared_stories import ADR, FORMATS, SAYS, TODAY, added
from tests.support.engine import apply_fixes, audit, judge, review
from tests.support.records import D1, DECISIONS, decisions

SENTENCE = (
    "Uploads stop after `MAX_TRIES` (3) in `src/up.py`, which `send_batch` obeys. Run `make sync`."
)
CODE = "MAX_TRIES = 3\n\n\ndef send_batch(parts):\n    return post(parts, MAX_TRIES)\n"
SOURCES = {"src/up.py": CODE, "Makefile": "sync:\n\tup\n", "PORT": "8080\n"}
NAMES = [*FORMATS, "adr", "agent-instructions"]
FROZEN = ("project-context", "context-spine", "context-kernel")  # the words may not change

CHANGES = {
    "value": {"src/up.py": CODE.replace("3", "10")},
    "name": {"src/up.py": CODE.replace("send_batch", "push")},
    "command": {"Makefile": "all:\n\tup\n"},
    "move": {"src/up.py": None, "src/net/up.py": CODE},
    "deletion": {"src/up.py": None},
}
DRIFT, OUTDATED = "evidence-drift", "statement-outdated"
# By change, in the order above. A code in brackets is a notice.
ASKING = [DRIFT, DRIFT, OUTDATED, DRIFT, DRIFT]
TOLD = {
    "project-context": ASKING,
    "context-spine": ASKING,
    "context-kernel": ASKING,
    "synthesis": ASKING,
    "knowledge-graph": [
        "graph-code-moved",
        "graph-code-moved",
        OUTDATED,
        "graph-citation-broken",
        "graph-citation-broken",
    ],
    "adr": [OUTDATED, OUTDATED, OUTDATED, "(adr-path-gone)", "adr-path-gone"],
    "agent-instructions": [
        OUTDATED,
        "instruction-symbol-gone",
        "instruction-command-gone",
        "instruction-path-gone",
        "instruction-path-gone instruction-symbol-gone",
    ],
}


def write(repo, name, sentence=SENTENCE):
    """Commits the code, and then a record with the sentence. Returns the record's file."""
    pin = repo.commit(SOURCES, date="2026-03-01T09:00:00Z")[:7]
    if name in FORMATS:
        path, text = FORMATS[name].citing or FORMATS[name].settled
        text = text.replace(SAYS, sentence).replace("upload.py@PIN", f"up.py@{pin}")
        files = added(FORMATS[name].files, path, text)
        files |= {DECISIONS: decisions(D1, text.lstrip())} if path == DECISIONS else {}
    else:
        path = "docs/adr/0002-retry.md" if name == "adr" else "AGENTS.md"
        files = {path: ADR.format("retry", sentence) if name == "adr" else f"{sentence}\n"}
    repo.commit(files, date="2026-03-02T09:00:00Z")
    return path


def told(verdict):
    own = [finding for finding in verdict.findings if finding.is_own]
    return " ".join(sorted({f"({f.code})" if f.severity == "notice" else f.code for f in own}))


@pytest.mark.parametrize("name", NAMES)
def test_each_change_to_what_the_sentence_says_is_told_to_its_pull_request(repo, name):
    write(repo, name)
    base, said = repo.head, []
    for files in CHANGES.values():
        repo.git("reset", "--quiet", "--hard", base)
        repo.commit(files, date="2026-03-03T09:00:00Z")
        said.append(told(judge(repo, today=TODAY)))

    assert said == TOLD[name]


@pytest.mark.parametrize("name", NAMES)
def test_the_weekly_review_names_the_commit_that_removed_the_command(repo, name):
    path = write(repo, name)
    culprit = repo.commit(CHANGES["command"], date="2026-03-03T09:00:00Z")[:7]
    repo.commit({"Makefile": "all:\n\tup --twice\n"}, date="2026-03-03T10:00:00Z")

    [item] = [item for item in review(repo, today=TODAY).items if item.cites == "sync"]

    assert item.path == path
    assert f"`sync`, which commit `{culprit}` removed from `Makefile`." in item.summary


@pytest.mark.parametrize("name", NAMES)
def test_a_value_that_changes_is_said_once_everywhere(repo, name):
    write(repo, name)
    repo.commit(CHANGES["value"], date="2026-03-03T09:00:00Z")

    items = [each for each in review(repo, today=TODAY).items if each.cites == "src/up.py"]

    assert sum(each.needs_attention for each in judge(repo, today=TODAY).findings) == 1
    assert len(items) == 1


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("sentence", [SENTENCE, "Uploads stop after 3 tries in `src/up.py`."])
def test_a_record_corrected_with_its_code_is_not_asked_about(repo, name, sentence):
    path = write(repo, name, sentence)
    corrected = repo.read(path).replace(sentence, sentence.replace("3", "10"))
    repo.commit(CHANGES["value"] | {path: corrected}, date="2026-03-03T09:00:00Z")

    # A format may have rules of its own against rewording a settled record.
    said = [each for each in judge(repo, today=TODAY).findings if each.needs_attention]
    assert not [each for each in said if each.drift or each.code == OUTDATED]


def find_ports(record):
    for line, text in record.prose:
        for port in re.findall(r"port (\d+)", text):
            yield Mention(line, port, ("port",), kind="port", value=port)


def port_in(tree):
    entry = tree.entry("PORT")
    return entry and tree.objects.blobs([entry.id])[entry.id].decode().strip()


def bind_ports(diff, claims):
    for claim in claims:
        if "PORT" in diff.files and port_in(diff.before) == claim.mention.value:
            yield claim, Binding("port", ("PORT",))


def compare_ports(diff, bound):
    now = port_in(diff.after.tree)
    for claim in bound:
        if now != claim.mention.value:
            yield claim, Fate("differs", now) if now else Fate("gone")


PORT = ClaimKind(name="port", find=find_ports, bind=bind_ports, compare=compare_ports)


@pytest.fixture
def with_ports(monkeypatch):
    monkeypatch.setitem(sys.modules, f"{kinds.__name__}.ports", sys.modules[__name__])
    entry = kinds.KindEntry("ports.PORT", lambda path, _: path == "PORT")
    monkeypatch.setattr(kinds, "KINDS", (*kinds.KINDS, entry))


def test_an_adr_hears_from_a_new_kind_only_what_is_gone(repo, with_ports):
    write(repo, "adr", "We listen on port 8080.")
    base = repo.head

    repo.commit({"PORT": "9090\n"})
    assert told(judge(repo, base)) == ""

    repo.commit({"PORT": None})
    assert told(judge(repo, base)) == OUTDATED


@pytest.mark.parametrize("name", [name for name in NAMES if name != "adr"])
def test_a_new_kind_of_claim_reaches_every_format_with_no_wiring(repo, with_ports, name):
    """The recipe of docs/architecture.md."""
    path = write(repo, name, "We listen on port 8080, and never did on port 80.")
    culprit = repo.commit({"PORT": "9090\n"}, date="2026-03-03T09:00:00Z")[:7]

    verdict = judge(repo, today=TODAY)
    [finding] = [each for each in verdict.findings if each.is_own]
    assert (finding.code, finding.path, finding.severity) == (OUTDATED, path, "warning")
    assert (
        "`port` as `8080`, which this pull request changes to `9090` in `PORT`" in finding.message
    )

    since = f"which commit `{culprit}` changed, and which is now `9090`"
    assert sum(since in each.message for each in audit(repo, today=TODAY).findings) == 1
    assert sum(since in each.summary for each in review(repo, today=TODAY).items) == 1

    if name in FROZEN:
        assert finding.fix is None
        return
    apply_fixes(repo, verdict)
    assert "port 9090, and never did on port 80." in repo.read(path)


@pytest.mark.parametrize("name", NAMES)
def test_list_shows_what_the_sentence_states_in_every_format(repo, name):
    path = write(repo, name, SENTENCE)

    with Repository.open(repo.path) as repository:
        records = list_records(repository, "HEAD", Config(), TODAY).records

    assert any("name send_batch" in each.states for each in records if each.path == path)
