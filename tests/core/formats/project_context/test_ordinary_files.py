"""Records as editors, Windows and formatters save them read as the clean files do."""

import pytest

from tests.support.engine import audit, codes, only, review
from tests.support.records import (
    D1,
    DECISIONS,
    GUARDRAILS,
    LEARNINGS,
    MARKER,
    decisions,
    detail,
    entry,
    healthy_install,
    learnings,
)

POLL = "project-context/decisions/D-003-marée.md"
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.rstrip("\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "star bullets": lambda text: text.replace("\n- ", "\n* "),
    "bold labels": lambda text: text.replace("- Status:", "- **Status:**"),
    "padded tables": lambda text: text.replace(" | ", "    | ").replace("| --- ", "| :------ "),
    "blank line in the block": lambda text: text.replace(
        "<!-- context-index:end", "\n<!-- context-index:end"
    ),
    "respelled emphasis": lambda text: text.replace("*never*", "_never_"),
    "re-wrapped": lambda text: (
        text.replace("Harbour gauges\n", "Harbour\n  gauges\n")
        .replace("Evidence: ", "Evidence:\n  ")
        .replace("reading the\nregistry", "reading the registry")
    ),
    "emphasis in a bare path": lambda text: text.replace("/__init__.py", "/**init**.py"),
}


def summary(repo):
    findings = [(f.code, f.path, f.record) for f in audit(repo).findings]
    return findings, [(item.kind, item.id) for item in review(repo).items]


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_saved_form_reads_as_the_clean_one(install, saving):
    pin = install.commit({"marée/__init__.py": "A = 1\n"})[:7]
    second = entry(
        "D-002", "Café rule: *never* round", "proposed", evidence=f"marée/__init__.py@{pin}"
    )
    files = healthy_install("2026-10-01") | {
        DECISIONS: decisions(D1, second),
        POLL: detail("D-003"),
    }
    install.commit(files | {"marée/__init__.py": "A = 2\n"})
    clean = summary(install)

    del files[GUARDRAILS]
    saved = {path: SAVINGS[saving](text) for path, text in files.items()}
    install.commit(saved)

    assert saved != files
    assert clean[0] == [("evidence-drift", DECISIONS, "D-002")]
    assert summary(install) == clean


def test_frontmatter_that_a_formatter_folded_is_still_read(install):
    pin = install.head[:7]
    title = "\n  Poll the buoys once an hour, because their batteries do not last when polled"
    title += "\n  more often"
    evidence = f"\n  [\n    src/tides.py@{pin},\n    pr:tides#12,\n  ]"
    install.commit({POLL: detail("D-003", title, evidence=evidence), "src/tides.py": "STEP = 1\n"})

    assert codes(audit(install)) == ["evidence-drift"]


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: text.encode("utf-16-le"), "UTF-16"),
        (lambda text: text.replace("\n", "\r"), "carriage return"),
    ],
)
def test_a_registry_that_would_read_as_empty_fails_both_checks_with_the_cause(install, save, cause):
    install.commit({LEARNINGS: save(install.read(LEARNINGS))})

    verdict = audit(install)

    assert cause in only(verdict, "unreadable-record").message
    assert (verdict.conclusion("doctor"), verdict.conclusion("index")) == ("failure", "failure")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"a": 1}'.encode("utf-16"), "UTF-16"),
        ('{"a": "é"}'.encode("latin-1"), "not UTF-8"),
        ('{\n"a": 1,\n}', "trailing comma"),
        ('{\n// ours\n"a": 1}', "line 2 has a comment"),
        ("", "it is empty"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_broken_marker_names_the_cause(install, content, cause):
    install.commit({MARKER: content})

    assert cause in only(audit(install), "invalid-version-metadata").message


@pytest.mark.parametrize("content", ["[]", '{"schema": ["x"], "pushed": 3, "product": null}'])
def test_values_of_an_unexpected_type_count_as_absent(install, content):
    install.commit({MARKER: content, GUARDRAILS: None})

    assert codes(audit(install)) == []


@pytest.mark.parametrize(
    ("link", "is_broken"),
    [
        ("[a](/src/tides.py?raw=1#L1)", False),
        ("[a](tel:123) `[b](gone.md)` [](gone.md) \\[c](gone.md)", False),
        ("[an issue](../../../issues/4)", False),
        ("[a label\nthat wraps](gone.md)", True),
        ("[![badge](../src/tides.py)](gone.md)", True),
        ("[a](../../sibling/README.md)", True),
    ],
)
def test_links(install, link, is_broken):
    install.commit({"project-context/README.md": link})

    assert codes(audit(install)) == ["broken-relative-link"] * is_broken


@pytest.mark.parametrize(
    ("written", "cell", "formatted"),
    [
        (
            "- Scope: Buoys\n### Why\nCold.\n",
            "Buoys ### Why Cold.",
            "- Scope: Buoys\n\n### Why\n\nCold.\n",
        ),
        ("- Scope:\n  * a\n  * b\n", "* a * b", "- Scope:\n  - a\n  - b\n"),
        ("- Evidence: pr:org/__x__#2\n", "—", "- Evidence: pr:org/**x**#2\n"),
    ],
)
def test_a_generated_index_survives_a_formatter(install, written, cell, formatted):
    indexed = [f"## L-001: Cold ##\n- Scope: {cell}"]

    for text in f"## L-001: Cold ##\n\n{written}", f"## L-001: Cold\n\n{formatted}":
        install.commit({LEARNINGS: learnings(text, indexed=indexed)})
        assert codes(audit(install)) == []
