"""How little a pull request reads, and that nothing true is lost by it."""

from collections import Counter

import pytest

from bench.growth import many_roots
from steward_core.claims.code import folders
from steward_core.git.tree import Tree
from steward_core.text.phrases import Phrases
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
