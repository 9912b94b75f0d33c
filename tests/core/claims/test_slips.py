"""References that never held."""

import pytest

from tests.core.claims.test_one_sentence import NAMES, write
from tests.core.formats.test_shared_stories import TODAY
from tests.support.engine import apply_fixes, audit, codes, judge, only, review

SLIP = "reference-not-found"
CODE = {
    "src/net/retry.py": "DELAY = 1\n",
    "src/connection.py": "def connect():\n    return 1\n",
    "src/rate_limit.py": "RATE = 1\n",
    "Makefile": "test:\n\tpytest\n",
    "package.json": '{"scripts": {"build": "tsc"}}',
    ".gitignore": "dist/\n",
    "AGENTS.md": "# Notes\n",
}


def say(repo, text, **files):
    repo.commit(CODE | files)
    repo.commit({"AGENTS.md": f"# Notes\n\n{text}\n"})


@pytest.mark.parametrize(
    ("written", "real"),
    [
        ("src/retry.py", "src/net/retry.py"),
        ("src/conection.py", "src/connection.py"),
        ("src/Rate-Limit.py", "src/rate_limit.py"),
    ],
)
def test_a_near_miss_names_the_real_file_everywhere_and_has_a_fix(repo, written, real):
    say(repo, f"It lives in `{written}`.")

    assert real in only(audit(repo), SLIP).message
    assert [item.kind for item in review(repo).items] == [SLIP]
    apply_fixes(repo, judge(repo))
    assert f"It lives in `{real}`." in repo.read("AGENTS.md")


@pytest.mark.parametrize("text", ["Run `make verify`.", "```sh\nnpm run verify # slow\n```"])
def test_a_command_that_its_manifest_lacks(repo, text):
    say(repo, text)

    new, old = only(judge(repo), SLIP), only(audit(repo), SLIP)
    assert "the command `verify`" in new.message
    assert (new.severity, old.severity) == ("warning", "notice")


@pytest.mark.parametrize(
    "text",
    [
        "Create `src/retry.py` for that.",
        "There is no `src/retry.py`.",
        "## Example\n\nIt lives in `src/retry.py`.",
        "For instance:\n\n- `src/retry.py`",
        "See `net/retry.py`, `src/unheard_of.py`, `src/my_retry.py` and `dist/retry.py`.",
        "```\nmake sure that it runs\n```",
        "```sh\n# Future: check it all\nmake verify\n```",
        "```sh\ncd ../other\nmake verify\n```",
        'Run `make test MSG="add a column"`, `pnpm dlx cowsay`, `pnpm ls` and `bun run index.ts`.',
        "Run `yarn run tsc` and `make -C ../other verify`.",
    ],
)
def test_what_has_another_explanation_is_left_alone(repo, text):
    say(repo, text)

    assert codes(judge(repo)) == codes(audit(repo)) == []


@pytest.mark.parametrize("path", ["templates/AGENTS.md", "image/.claude/rules/style.md"])
def test_what_is_shipped_speaks_of_another_project(repo, path):
    repo.commit(CODE)
    repo.commit({path: "Run `make verify`.\n"})

    assert codes(judge(repo)) == codes(audit(repo)) == []


def test_a_makefile_with_an_include_may_have_any_target(repo):
    say(repo, "Run `make verify`.", Makefile="include $(SHARED)\n")

    assert codes(judge(repo)) == []


def test_an_audit_finds_an_old_link_and_an_import_that_lead_nowhere(repo):
    say(repo, "Read [the guide](docs/guide.md).\n\n@docs/style.md")

    assert codes(audit(repo)) == ["instruction-link-broken", "instruction-not-loaded"]


def test_a_link_that_climbs_too_far_is_fixed_from_its_own_folder(repo):
    repo.commit(CODE)
    repo.commit({"web/AGENTS.md": "See [the retries](../../src/net/retry.py).\n"})

    apply_fixes(repo, judge(repo))

    assert "(../src/net/retry.py)" in repo.read("web/AGENTS.md")


def test_the_only_file_of_that_name_is_named_but_not_put_in(repo):
    say(repo, "It lives in `src/net/rate_limit.py`.")

    finding = only(judge(repo), SLIP)
    assert ("`src/rate_limit.py`" in finding.message, finding.fix) == (True, None)
    assert (finding.severity, only(audit(repo), SLIP).severity) == ("warning", "notice")


def test_a_mend_that_names_no_file_is_told_where_the_file_went(repo):
    say(repo, "Never open sockets outside `src/connection.py`.")
    mend = {"AGENTS.md": "# Notes\n\nNever open sockets outside `src/conn.py`.\n"}
    repo.commit(mend | {"src/connection.py": None, "src/link.py": CODE["src/connection.py"]})

    assert "The nearest is `src/link.py`." in only(judge(repo), SLIP).message


def test_a_pull_request_is_not_blamed_for_a_slip_that_it_only_rewords(repo):
    say(repo, "It lives in `src/retry.py`.")
    repo.commit({"AGENTS.md": "# Notes\n\n- Retries are in `src/retry.py`.\n"})

    assert codes(judge(repo)) == []


@pytest.mark.parametrize("name", NAMES)
def test_every_format_hears_of_a_command_that_never_was(repo, name):
    write(repo, name, "Run `make resync`.")

    assert SLIP in [item.kind for item in review(repo, today=TODAY).items]


def test_an_outline_keeps_a_folder_that_one_space_parts_from_its_description(repo):
    outline = "```\nlib/\n  a.py\nsrc/ the code\n  connection.py\n```"
    say(repo, outline)
    repo.commit({"src/connection.py": None})

    assert only(judge(repo), "instruction-path-gone").cites == "src/connection.py"
