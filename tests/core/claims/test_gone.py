"""A tool, a command, or what a decision stands on, is gone."""

import pytest

from tests.core.claims.test_one_sentence import NAMES, write
from tests.core.claims.test_versions import changed, messages, node
from tests.core.formats.test_shared_stories import ADR
from tests.support.engine import audit, judge

JEST, VITEST = {"package.json": node(jest="29")}, {"package.json": node(vitest="2")}
DECISION = "docs/adr/0002-retry.md"


def said(verdict):
    return [(each.code, each.severity) for each in verdict.findings]


@pytest.mark.parametrize(
    "text",
    [
        "Write tests with jest.",
        "- **Testing**: Jest",
        "Run `npx jest`.",
        "Write your tests with\njest.",
        "Do not mock. Tests\nrun on Jest.",
        "jest is the test runner.",
        "Do not use Mocha, use Jest.",
        "Import the helpers from `jest`.",
        "```sh\nnpx jest --watch\n```",
        "```js\nimport { expect } from 'jest'\n```",
    ],
)
def test_a_tool_that_a_line_recommends_is_dropped(repo, text):
    [message] = messages(changed(repo, text, JEST, VITEST))

    assert "`jest`, which this pull request removes from `package.json`" in message


@pytest.mark.parametrize(
    "text",
    [
        "Do not use `jest`.",
        "We are moving from Jest.",
        "Said in jest.",
        "Jest is legacy.",
        "Vitest is quicker than Jest.",
        "Do not use\n`jest`.",
        "We dropped\nJest.",
    ],
)
def test_a_line_that_does_not_recommend_it_is_left_alone(repo, text):
    assert said(changed(repo, text, JEST, VITEST)) == []


@pytest.mark.parametrize(
    "elsewhere",
    [
        {"web/package.json": node(jest="29")},
        {"Makefile": "test:\n\tnpx jest\n"},
        {"src/a.js": "import { expect } from 'jest'\n"},
    ],
)
def test_a_tool_that_is_still_used_is_not_gone(repo, elsewhere):
    assert said(changed(repo, "Use `jest`.", JEST, VITEST | elsewhere)) == []


def test_a_line_that_is_reworded_as_its_tool_goes_is_still_told(repo):
    after = VITEST | {"AGENTS.md": "Always write your tests with Jest.\n"}

    assert len(said(changed(repo, "Use jest.", JEST, after))) == 1


@pytest.mark.parametrize(
    ("text", "count"),
    [("Use debug logging.", 0), ("Use debug for logs.", 1), ("Use `debug` here.", 1)],
)
def test_an_everyday_word_before_a_noun_names_no_package(repo, text, count):
    assert len(said(changed(repo, text, {"package.json": node(debug="4")}, VITEST))) == count


def test_a_decision_may_name_its_choice_first(repo):
    text = ADR.format("retry", "Jest will be used for tests.")

    assert len(said(changed(repo, text, JEST, VITEST, DECISION))) == 1


def test_a_marker_needs_no_spaces(repo):
    assert said(changed(repo, "Use Jest. <!--steward:ignore-->", JEST, VITEST)) == []


def test_a_class_of_our_own_does_not_keep_the_package_that_it_replaces(repo):
    before = {"package.json": node(**{"retry-queue": "1"})}
    after = VITEST | {"a.js": "import { RetryQueue } from './RetryQueue'\n"}

    assert len(said(changed(repo, "Use `retry-queue`.", before, after))) == 1


def test_a_module_of_our_own_is_no_dependency(repo):
    before = {"image/pom.xml": "<project><artifactId>ferry-docker</artifactId></project>"}

    assert said(changed(repo, "Start the Ferry Docker image.", before, dict.fromkeys(before))) == []


def test_an_abbreviation_is_not_the_package_that_is_named_after_it(repo):
    before = {"package.json": node(**{"node-pty": "1"})}

    assert said(changed(repo, "Each session has a PTY.", before, VITEST)) == []


def test_another_vendors_companion_does_not_keep_a_tool_in_use(repo):
    companion = "@testing-library/jest-dom"
    after = {"package.json": node(**{companion: "6"}), "setup.js": f"import '{companion}'\n"}

    assert len(said(changed(repo, "Use `jest`.", JEST, after))) == 1


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Install with `npm ci`.", "package-lock.json", "pnpm-lock.yaml"),
        ("- **Package manager**: Yarn", "yarn.lock", "pnpm-lock.yaml"),
        ("Dependencies are managed with Poetry.", "poetry.lock", "uv.lock"),
    ],
)
def test_a_package_manager_gives_way_to_another(repo, text, old, new):
    [message] = messages(changed(repo, text, {old: "a"}, {old: None, new: "b"}))

    assert f"which this pull request changes to `{new[:4].rstrip('.l')}` in `{new}`" in message
    assert [repo.head[:7] in each for each in messages(audit(repo))] == [True]


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Use npm.", {}),
        ("Use npm.", {"uv.lock": "b"}),
        ("Never use npm.", {"yarn.lock": "b"}),
        ("Our users run `npm install ferry`.", {"yarn.lock": "b"}),
    ],
)
def test_a_lock_file_may_go_without_making_a_line_untrue(repo, text, new):
    lock = "package-lock.json"

    assert said(changed(repo, text, {lock: "a"}, {lock: None} | new)) == []


@pytest.mark.parametrize(
    "text", ["Use `has(x)`, never a `has_vision` test.", "No separate `src/up.py` is needed."]
)
def test_what_a_line_rules_out_may_go(repo, text):
    code = {"src/up.py": "def has_vision(): pass\n"}

    assert said(changed(repo, text, code, {"src/up.py": None})) == []


@pytest.mark.parametrize("text", ["`src/up.py` 已删除。", "不恢复 `src/up.py`。"])
def test_a_line_may_say_in_chinese_that_a_file_is_gone(repo, text):
    after = {"src/up.py": None, "AGENTS.md": f"{text}\n"}

    assert said(changed(repo, "上传在 `src/up.py`。", {"src/up.py": "a = 1\n"}, after)) == []


def test_a_skill_that_moves_can_still_name_another_by_its_command(repo):
    text = "Run `/review` first.\n"
    before = {".claude/skills/review/SKILL.md": "Read.\n"}
    after = {".claude/skills/ship/SKILL.md": None, "plugin/skills/ship/SKILL.md": f"{text}\n"}

    assert said(changed(repo, text, before, after, ".claude/skills/ship/SKILL.md")) == []


@pytest.mark.parametrize("text", ["We decided on Jest.", "Jest will be our test runner."])
def test_a_decision_may_choose_in_other_words(repo, text):
    assert len(said(changed(repo, ADR.format("tests", text), JEST, VITEST, DECISION))) == 1


@pytest.mark.parametrize("name", NAMES)
def test_every_format_hears_of_a_dropped_tool_and_a_new_version(repo, name):
    repo.commit({"package.json": node(jest="29", react="18")})
    write(repo, name, "We use Jest on React 18.")
    repo.commit({"package.json": node(react="19")})

    found = {each.cites: each.severity for each in judge(repo).findings if each.is_own}

    assert found == {"jest": "warning", "package.json": "notice" if name == "adr" else "warning"}


def test_an_audit_names_the_commit_that_dropped_it(repo):
    repo.commit({"AGENTS.md": "Use `jest`.\n", **JEST})
    cause = repo.commit(VITEST)[:7]
    repo.commit({"package.json": node(vitest="3")})

    assert [cause in message for message in messages(audit(repo))] == [True]


def test_a_decision_that_loses_its_dependency_is_told_of_the_newer_one(repo):
    newer = ADR.format("vitest", "Replace Jest.").replace("# 2", "# 3")
    before = {"docs/adr/0003-vitest.md": newer, **JEST}

    [message] = messages(
        changed(repo, ADR.format("tests", "We will use Jest."), before, VITEST, DECISION)
    )

    assert "mark it superseded if `ADR-3` replaces it" in message


def test_a_decision_did_not_choose_what_it_says_is_in_use_so_far(repo):
    record = ADR.format("tests", "We will use Vitest. We are currently using Jest.")

    assert said(changed(repo, record, JEST, VITEST, DECISION)) == []


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ("Uploads go through `src/up.py`.", [("adr-path-gone", "warning")]),
        ("We will delete `src/up.py`.", [("adr-path-gone", "notice")]),
        ("`BatchSender` does it.", [("statement-outdated", "warning")]),
        ("```python\nclass BatchSender: ...\n```", [("statement-outdated", "warning")]),
        ("### Sending\n\n`BatchSender` does it.", [("statement-outdated", "warning")]),
        ("We will retire `BatchSender`.", []),
        ("- [x] Add `BatchSender`.", []),
    ],
)
def test_a_decision_hears_only_of_a_loss_that_it_did_not_plan(repo, decision, expected):
    code = {"src/up.py": "class BatchSender:\n    pass\n", "migrations/1.py": "BatchSender()\n"}

    verdict = changed(repo, ADR.format("retry", decision), code, {"src/up.py": None}, DECISION)

    assert said(verdict) == expected


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Do not bring back commands such as `make all` or `make lint`.", 0),
        ("Never run `make lint`.", 0),
        ("Never push without `make lint`.", 1),
        ("Don't call Ruff yourself, run `make lint`.", 1),
    ],
)
def test_a_command_that_a_line_forbids_may_go(repo, text, count):
    assert len(said(changed(repo, text, {"Makefile": "lint:\n"}, {"Makefile": ""}))) == count


def test_a_diagram_may_start_at_an_absolute_path(repo):
    code = {"src/up.py": "", "src/down.py": ""}

    verdict = changed(repo, "```\n/workspace\n└── src/up.py\n```", code, {"src/up.py": None})

    assert said(verdict) == [("instruction-path-gone", "warning")]


def test_a_link_that_dangles_does_not_stand_in_for_a_deleted_file(repo):
    (repo.path / "docs").mkdir()
    (repo.path / "docs/tools.toml").symlink_to("../tools.toml")

    verdict = changed(repo, "See `tools.toml`.", {"tools.toml": "a = 1\n"}, {"tools.toml": None})

    assert said(verdict) == [("instruction-path-gone", "warning")]


MAKE = "make lint", {"Makefile": "lint:\n\truff\n"}
TASK = "task lint", {"Taskfile.yml": "tasks:\n  lint:\n    cmd: ruff\n"}
MISE = "mise run lint", {"mise.toml": '[tasks.lint]\nrun = "ruff"\n'}
INCLUDES = '[task_config]\nincludes = ["jobs.toml", "bin"]\n'


@pytest.mark.parametrize(
    ("start", "emptied", "moved"),
    [
        (MAKE, "include $(ROOT)/Makefile.common\n", {"Makefile.common": "lint:\n\truff\n"}),
        (MAKE, "APP = ferry\n$(APP):\n", {"Makefile": "JOBS = a\nJOBS += lint\n$(JOBS):\n"}),
        (MAKE, "OUT := $(BIN)/a\n${OUT}:\n", {"Makefile": "JOBS = $(shell ls $(D))\n$(JOBS):\n"}),
        (TASK, "", {"Taskfile.dist.yaml": TASK[1]["Taskfile.yml"]}),
        (TASK, "includes:\n  a: ./tasks/a.yml\n", {"tasks/a.yml": TASK[1]["Taskfile.yml"]}),
        (MISE, "", {".config/mise/conf.d/a.toml": MISE[1]["mise.toml"]}),
        (MISE, "", {"mise-tasks/lint/_default": "ruff\n"}),
        (MISE, INCLUDES, {"jobs.toml": 'lint = "ruff"\n'}),
        (MISE, INCLUDES, {"bin/lint.sh": "ruff\n"}),
        (
            ("yarn tsc", {"package.json": '{"scripts": {"tsc": "tsc"}}'}),
            "{}",
            {"package.json": node(typescript="5")},
        ),
    ],
)
def test_a_command_is_gone_only_if_nothing_else_provides_it(repo, start, emptied, moved):
    command, manifest = start
    without = dict.fromkeys(manifest, emptied)

    assert said(changed(repo, f"Run `{command}`.", manifest, without)) == [
        ("instruction-command-gone", "warning")
    ]
    assert said(changed(repo, f"Run `{command}`.", manifest, without | moved)) == []


def test_docker_compose_is_not_a_module_that_ends_in_compose(repo):
    module = "module example.com/ferry\n\ngo 1.24\n"
    required = module + "\nrequire example.com/tools/compose v1.2.0\n"
    repo.commit({"AGENTS.md": "Start it with Docker Compose.\n", "go.mod": required})
    repo.commit({"go.mod": module})

    assert not judge(repo).findings


@pytest.mark.parametrize("copy", ["git show chat:src/chat.py   >", "cp -p ../extras/chat.py"])
def test_a_skill_is_not_told_of_a_file_that_it_installs(repo, copy):
    text = "See whether `src/chat.py` has `send_chat`, then edit `src/main.py`."
    skill = (
        f"---\nname: chat\ndescription: Adds it\n---\n{text}\n\n```sh\n{copy} src/chat.py\n```\n"
    )
    code = {"src/chat.py": "def send_chat():\n    pass\n", "src/main.py": "A = 1\n"}
    repo.commit(code | {".claude/skills/chat/SKILL.md": skill, "src/kept.py": ""})
    repo.commit(dict.fromkeys(code))

    for verdict in (judge(repo), audit(repo)):
        assert [each.cites for each in verdict.findings] == ["src/main.py"]
