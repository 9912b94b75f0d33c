"""How little a pull request reads, and that nothing true is lost by it."""

from collections import Counter
from typing import NamedTuple

import pytest

from bench.growth import many_roots
from steward_core.claims import kinds, screens
from steward_core.claims.claim import any_text
from steward_core.claims.code import folders
from steward_core.formats.agent_instructions.files import Instructions
from steward_core.git.tree import Tree
from steward_core.text.phrases import Phrases
from tests.core.claims.test_values import DEFINITIONS, STATEMENTS
from tests.core.claims.test_values import files as value_files
from tests.support.engine import codes, judge
from tests.support.records import D1, DECISIONS, decisions, entry


def counting(monkeypatch, owner, name):
    calls, real = Counter(), getattr(owner, name)

    def counted(*arguments):
        calls[name] += 1
        return real(*arguments)

    monkeypatch.setattr(owner, name, counted)
    return calls


def test_a_change_is_looked_at_once_for_all_roots(repo, monkeypatch):
    many_roots(repo, 6)
    calls = counting(monkeypatch, folders, "folders_above")

    judge(repo)

    assert calls["folders_above"] == 60  # once for each new file


def test_the_tree_is_listed_once_for_all_the_roots_that_lose_a_name(repo, monkeypatch):
    many_roots(repo, 4)
    record = decisions(D1, entry("D-002", "Send with `send_batch`"))
    repo.commit(
        {"up.py": "def send_batch():\n    pass\n"}
        | {f"packages/p{n}/{DECISIONS}": record for n in range(4)}
    )
    repo.commit({"up.py": "def push():\n    pass\n"})
    walked, walk = [], Tree.walk
    monkeypatch.setattr(Tree, "walk", lambda tree, top="": walked.append(top) or walk(tree, top))

    assert codes(judge(repo)) == ["statement-outdated"] * 4
    assert walked.count("") == 1


def test_a_default_is_seen_to_change_where_other_options_have_the_same_lines(repo):
    def options(*defaults):
        rows = zip(("--tries", "--jobs", "--depth"), defaults, strict=True)
        return "".join(f'add_argument(\n    "{name}",\n    default={n},\n)\n' for name, n in rows)

    repo.commit({"AGENTS.md": "`--tries` defaults to 3.\n", "cli.py": options(3, 3, 5)})
    repo.commit({"cli.py": options(5, 3, 5)})

    assert codes(judge(repo)) == ["statement-outdated"]


def test_a_dotted_key_is_gone_though_its_new_name_starts_with_it(repo):
    repo.commit({"AGENTS.md": "Set `uploads.port`.\n", "app.properties": "uploads.port=80\n"})
    repo.commit({"app.properties": "uploads.port_number=80\n"})

    assert codes(judge(repo)) == ["instruction-symbol-gone"]


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("We use React 18.", {"package.json": '{"dependencies": {"react": "18.3.1"}}'}),
        ("Call `send_batch`.", {"app/main.py": "print()\n"}),
        ("Format each `*.py`.", {"app/main.py": None}),
        ("See `guide.md#setup`.", {"guide.md": "# Setup\n"}),
        ("`parts` is 3 times as long.", {"app/up.py": "parts = 4\n\n\ndef send_batch(): ...\n"}),
    ],
)
def test_a_change_that_only_comes_near_a_claim_parses_no_record(repo, monkeypatch, line, files):
    repo.commit(
        {
            "AGENTS.md": f"{line}\n",
            "package.json": '{"dependencies": {"react": "18.2.0"}}',
            "app/main.py": "print(send_batch())\n",
            "app/up.py": "parts = 3\n\n\ndef send_batch(): ...\n",
            "guide.md": "# Setup\n\n# Usage\n",
        }
    )
    repo.commit(files)
    calls = counting(monkeypatch, Instructions, "record_in")

    assert codes(judge(repo)) == []
    assert not calls


@pytest.mark.parametrize(
    ("stated", "old", "new"),
    [("18.2", "18.2.0", "18.3.1"), ("22.04", "22.04", "22.10"), ("1.2.0", "1.2", "1.2.1")],
)
def test_a_version_is_outdated_from_the_first_number_that_differs(repo, stated, old, new):
    manifest = '{"dependencies": {"react": "%s"}}'
    repo.commit({"AGENTS.md": f"We use React {stated}.\n", "package.json": manifest % old})
    repo.commit({"package.json": manifest % new})

    assert codes(judge(repo)) == ["statement-outdated"]


def stated_apart():
    """Each way to state a value in a file of its own, so that none passes on behalf of another."""
    rules = enumerate(line.replace("%", each.split()[0]) for line, _, each, _ in STATEMENTS)
    before = {f".cursor/rules/r{n}.mdc": f"{line}\n" for n, line in rules}
    code = [{"src/up.py": value_files(side)["src/up.py"]} for side in (0, 1)]
    return before | code[0], code[1], len(STATEMENTS)


def set_apart():
    """Each way to set a value, under a name of its own."""
    before, after = {}, {}
    for n, (path, text) in enumerate(DEFINITIONS):
        code = text.replace("max", f"max{n}").replace("Max", f"Max{n}").replace("MAX", f"MAX{n}")
        before[f".cursor/rules/r{n}.mdc"] = f"`MAX{n}_TRIES` defaults to 7.\n"
        before[f"p{n}/{path}"], after[f"p{n}/{path}"] = (code.replace("%", v) for v in "79")
    return before, after, len(DEFINITIONS)


def moved_and_set():
    before = {"AGENTS.md": "`MAX_TRIES` is 3.\n", "src/up.py": "MAX_TRIES = 3\n"}
    return before, {"src/up.py": None, "src/net/up.py": "MAX_TRIES = 5\n"}, 1


def sections_apart():
    pages = [
        ("# Setup\n", "# Start\n"),
        ("Setup\n=====\n", "Start\n=====\n"),
        ("# Setup\n", "<!--\n# Setup\n-->\n"),
        ("# Setup\n", "```\n# Setup\n```\n"),
        ('<a id="setup"></a>\n', "Text.\n"),
    ]
    before, after = ({f"g{n}.md": page[side] for n, page in enumerate(pages)} for side in (0, 1))
    rules = {f".cursor/rules/r{n}.mdc": f"See `g{n}.md#setup`.\n" for n in range(len(pages))}
    return before | rules, after, len(pages)


def named_apart():
    lines = {
        "a.py": ("send_batch", "def %(parts): ..."),
        "a.go": ("HTTPServer", "type % struct {}"),
        "a.ts": ("SHOP_TOKEN", "const token = process.env.%;"),
        ".env.example": ("SHOP_HOST", "%=localhost"),
        "a.properties": ("shop.upload.port", "%=80"),
        "pom.xml": ("shop.release", "<%>17</%>"),
        "A.java": ("shop.mail.host", 'static final String HOST = "%.name";'),
    }
    names = enumerate(name for name, _ in lines.values())
    before = {f".cursor/rules/r{n}.mdc": f"See `{name}`.\n" for n, name in names}
    before |= {path: line.replace("%", name) for path, (name, line) in lines.items()}
    return before, dict.fromkeys(lines, "\n"), len(lines)


@pytest.mark.parametrize(
    "case", [stated_apart, set_apart, moved_and_set, sections_apart, named_apart]
)
def test_the_screens_hide_no_finding(repo, monkeypatch, case):
    before, after, count = case()
    repo.commit(before)
    repo.commit(after)
    screened = [finding.message for finding in judge(repo).findings]

    unscreened = [kind._replace(screen=lambda _: any_text) for kind in kinds.all_kinds()]
    entries = list(map(Unscreened, unscreened))
    monkeypatch.setattr(screens, "caring_for", lambda _: entries)

    assert screened == [finding.message for finding in judge(repo).findings]
    assert len(screened) == count


class Unscreened(NamedTuple):
    kind: object
    first_screen = None

    def load(self):
        return self.kind


@pytest.mark.parametrize("others", [0, 100])
def test_few_phrases_are_found_as_many_are(others):
    wanted = ["send_batch", "a.retry", "retry.b", "send", "日本語"]
    phrases = Phrases([*wanted, *(f"other{n}" for n in range(others))])

    found = phrases.found_in("`send_batch` sets a.retry 日本語で")

    assert found == {
        "send_batch",
        "a.retry",
        "日本語",
    }
