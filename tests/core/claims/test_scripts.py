"""What a script, target or task is said to run."""

import pytest

from tests.support.engine import apply_fixes, audit, judge

MANIFESTS = {
    "make": ("Makefile", "check: vet\n\t@echo flake8\nvet:\n\t%\n"),
    "just": ("justfile", "check *args:\n    %\n"),
    "task": ("Taskfile.yml", "tasks:\n  check:\n    cmds:\n      - %\n"),
    "npm run": ("package.json", '{\n"scripts": {\n"check": "npm run vet",\n"vet": "%"\n}\n}\n'),
}


@pytest.mark.parametrize("runner", MANIFESTS)
def test_a_recipe_that_swaps_its_program_outdates_the_line(repo, runner):
    path, text = MANIFESTS[runner]
    line = f"- `{runner} check` - Lints with Flake8\n"
    repo.commit({"AGENTS.md": line, path: text.replace("%", "flake8 src")})
    culprit = repo.commit({path: text.replace("%", "ruff check src")})[:7]
    place = f"{path}:{text.partition('%')[0].count(chr(10)) + 1}"

    [finding] = judge(repo).findings

    assert finding.message.startswith(
        f"Line 1 gives `{runner} check` as running `Flake8`, which this pull request changes to "
        f"`ruff check src` in `{place}`."
    )
    assert [f"commit `{culprit}`" in each.message for each in audit(repo).findings] == [True]


def test_a_flag_s_new_value_is_the_fix(repo):
    block = "```sh\nmake test  # go test -count=3 ./...\n```\n"
    repo.commit({"AGENTS.md": block, "Makefile": "test:\n\tgo test -count=3 ./...\n"})
    repo.commit({"Makefile": "test:\n\tgo test -v -count=1 ./...\n"})

    apply_fixes(repo, judge(repo))

    assert repo.read("AGENTS.md") == block.replace("3", "1")


@pytest.mark.parametrize(
    "makefile",
    [
        "LINT := flake8\nlint:\n\t$(LINT) src\n",
        "lint:\n\t./scripts/lint.sh\n",
        "lint:\n\t$(MAKE) -C api style\n",
        "lint:\n\tpnpm --filter api check\n",
        "lint:\n\tpre-commit run --all-files\n",
        "lint: style\nstyle:\n\tflake8 src tests\n",
    ],
)
def test_a_program_that_is_only_run_another_way_still_runs(repo, makefile):
    repo.commit({"AGENTS.md": "`make lint` runs `flake8`.\n", "Makefile": "lint:\n\tflake8 src\n"})
    repo.commit({"Makefile": makefile})

    assert not judge(repo).findings


def test_another_way_to_start_a_script_is_not_what_it_runs(repo):
    line = "Run `bun start` (or `DEBUG=1 bun start`).\n"
    repo.commit({"AGENTS.md": line, "package.json": '{"scripts": {"start": "bun a.js"}}'})
    repo.commit({"package.json": '{"scripts": {"start": "node a.js"}}'})

    assert not judge(repo).findings


def test_a_place_in_the_list_of_phony_targets_is_no_sign_of_a_rename(repo):
    makefile = ".PHONY: {0} check\n\n{0}:\n\tgo {0}\n"
    repo.commit({"AGENTS.md": "Run `make bench`.\n", "Makefile": makefile.format("bench")})
    repo.commit({"Makefile": makefile.format("tidy")})

    assert [each.fix for each in judge(repo).findings] == [None]


@pytest.mark.parametrize(
    "makefile",
    [
        "ci: test\nlint:\n\tflake8 src\ntest:\n\tpytest\n",
        "ci: lint test\nlint:\n\truff check\nold:\n\tflake8 src\ntest:\n\tpytest\n",
    ],
    ids=["no longer called", "kept under another name"],
)
def test_a_program_that_stays_in_the_manifest_can_still_leave_the_recipe(repo, makefile):
    before = "ci: lint test\nlint:\n\tflake8 src\ntest:\n\tpytest\n"
    repo.commit({"AGENTS.md": "`make ci` runs `flake8`.\n", "Makefile": before})
    repo.commit({"Makefile": makefile})

    for verdict in (judge(repo), audit(repo)):
        assert ["as running `flake8`" in each.message for each in verdict.findings] == [True]
