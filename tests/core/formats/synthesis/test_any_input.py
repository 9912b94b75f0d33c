import pytest
from hypothesis import given

from tests.support.in_memory import as_people_save, assert_sound, mangled, run_format
from tests.support.workspaces import (
    CONTEXT,
    HEALTHY,
    HULL,
    INDEX,
    LOG,
    TODAY,
    context,
    findings,
    found,
    index,
    log,
)

PIECES = [
    *("\n", "- ", "  ", "[ ] ", ": ", "[", "]", "{", "}", '"', "&a ", "*a", "<<: ", "```", "---"),
    *("**Status:** ", "**Last session:** ", "**Blockers:** ", "*State as of: ", "\n## ", "Waiting"),
    *(
        "2026-10-05",
        "0000-00-00",
        "9999-12-31",
        "(as of 2026-01-01)",
        "round 2",
        "complete",
        "hull",
    ),
]
BUSY = context("## Waiting\n- a (as of 2026-09-01)\n- b\n") | log("## 2026-10-02: Round 3")


@pytest.mark.parametrize(
    ("files", "is_claimed"),
    [
        (context() | index(), True),
        (context() | log(), True),
        (context() | index(name="[unclosed"), True),
        (context(), False),
        (context() | {f"{HULL}/sessions/notes.md": ""}, False),
        (context() | {INDEX: "projects:\n  - slug: hull\n"}, False),
        (context() | {INDEX: "projects:\n  - id: mast\n"}, False),
        ({CONTEXT: "# Glossary\n"} | index() | log(), False),
        ({"CONTEXT.md": HEALTHY[CONTEXT], "sessions/2026-10.md": HEALTHY[LOG]}, False),
    ],
)
def test_detection(files, is_claimed):
    assert run_format("synthesis", files, TODAY).is_detected == is_claimed


def test_files_as_people_save_them_read_as_clean_ones_do():
    saved = {path: as_people_save(text) for path, text in (HEALTHY | BUSY).items()}

    assert [(f.message, f.line) for f in findings(saved)] == [
        (f.message, f.line) for f in findings(BUSY)
    ]
    assert len(findings(saved)) == 4


@given(mangled(HEALTHY | BUSY, PIECES))
def test_mangled_files_give_sound_findings_and_fixes(files):
    assert_sound("synthesis", files, TODAY)


@pytest.mark.parametrize("piece", ["**a", " ", "- ", "(as of ", "**Status:** ", "round ", "1"])
def test_a_very_long_line_is_read_to_its_end(assert_linear, piece):
    def read(length):
        line = piece * (length // len(piece))
        return found(context(f"- a{line} (as of 2026-01-01)") | log(f"## 2026-10-01 {line}"))

    assert_linear(read)
    assert read(200_000) == ["item-overdue CONTEXT.md:5"]


def test_an_alias_bomb_in_the_index_is_refused():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]

    assert found({INDEX: "\n".join(["a0: &a0 x", *levels])}) == ["index-invalid index.yaml:9"]
