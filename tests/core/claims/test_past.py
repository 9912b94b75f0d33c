"""An audit follows only the lines that name something which the records' commits had."""

import tracemalloc

import pytest

from tests.support.engine import audit, judge

OTHERS = "# Notes\n\nKeep commits small, and their messages short.\n\n"
LINE = "We test with Jest. Uploads go through `src/up.py` and `send_batch`. Run `npm run sync`.\n"
START = {
    "src/up.py": "UP = 1\n",
    "src/send.py": "def send_batch():\n    pass\n",
    "package.json": '{\n"scripts": {"sync": "up"},\n"devDependencies": {"jest": "29.1.0"}\n}\n',
    "CLAUDE.md": OTHERS + LINE,
}
BREAK = {
    "src/up.py": None,
    "src/send.py": "def push():\n    pass\n",
    "package.json": '{\n"scripts": {},\n"devDependencies": {"vitest": "1.0.0"}\n}\n',
}
STALE = ["jest", "send_batch", "src/up.py", "sync"]
RENAME = {"CLAUDE.md": None, "AGENTS.md": OTHERS + LINE}


def stale(repo):
    return sorted(each.cites for each in audit(repo).findings if "commit `" in each.message)


@pytest.mark.parametrize(
    "later",
    [
        [RENAME],
        [RENAME, {"CLAUDE.md": "@AGENTS.md\n"}],
        [{"AGENTS.md": "# Agents\n"}, {"CLAUDE.md": None, "AGENTS.md": f"# Agents\n\n{LINE}"}],
        [RENAME, {"AGENTS.md": None, ".github/copilot-instructions.md": OTHERS + LINE}],
        [{"AGENTS.md": "# Agents\n"}, {"CLAUDE.md": None, "AGENTS.md": f"# Agents\n\n- {LINE}"}],
    ],
    ids=["renamed", "renamed and made again", "merged into another", "renamed twice", "reworded"],
)
def test_what_went_before_its_record_moved_is_found(repo, later):
    for files in (START, BREAK, *later):
        repo.commit(files)

    assert stale(repo) == STALE


def test_a_dependency_is_found_after_many_versions_of_its_manifest(repo):
    repo.commit(START)
    for minor in range(2, 6):
        manifest = START["package.json"].replace("29.1", f"29.{minor}")
        repo.commit({"package.json": manifest, "CLAUDE.md": f"{OTHERS}{LINE}\nNote {minor}.\n"})
    repo.commit(BREAK)

    assert stale(repo) == STALE


def test_a_dependency_goes_with_its_manifest(repo):
    repo.commit(START | {"pyproject.toml": '[project]\nname = "up"\n'})
    repo.commit({"package.json": None})

    assert stale(repo) == ["jest", "sync"]


def test_a_link_that_its_record_moved_away_from_is_found(repo):
    text = f"{OTHERS}See [the guide](guide.md).\n"
    repo.commit({"web/AGENTS.md": text, "web/guide.md": "# Guide\n"})
    repo.commit({"web/AGENTS.md": None, "AGENTS.md": text})

    assert [each.cites for each in audit(repo).findings] == ["web/guide.md"]


def test_a_name_is_not_gone_because_a_file_could_not_be_read(repo):
    code = "def send_batch():\n    pass\n\n\ndef push_all():\n    pass\n"
    repo.commit({"src/send.py": code, "AGENTS.md": f"{OTHERS}Call `send_batch`.\n"})
    repo.commit({"AGENTS.md": f"{OTHERS}Call `send_batch`.\n\nThen `push_all`.\n"})
    repo.commit({"src/send.py": f"{code}# more\n", "src/huge.py": "DATA = 1\n"})
    blob = repo.git("rev-parse", "HEAD:src/huge.py")
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()

    verdict = audit(repo)

    assert not verdict.findings
    assert "`name` were not fully checked" in verdict.notes[0]


MEMBERS = {f"src/stores/{name}.py": "" for name in ("redis", "disk", "memory", "s3")}
CODE = MEMBERS | {
    "src/up.py": "MAX_TRIES = 3\nupload_timeout = 30\nport = 8080\n",
    "src/send.py": "def send_batch():\n    pass\n",
    "src/shop/seed.py": "",
    "db/0001_start.sql": "",
    "db/0002_users.sql": "",
    "guide.md": "# Guide\n\n## Setup\n",
    "Makefile": "test:\n\tpytest -x\nsync:\n\tup\n",
    "requirements.txt": "flask\nsqlalchemy\n",
    ".nvmrc": "20\n",
    "yarn.lock": "",
    "Cargo.toml": '[package]\nname = "up"\nversion = "1.2.0"\nedition = "2018"\n',
}
LATER = {
    "src/stores/cloud.py": "",
    "src/up.py": "MAX_TRIES = 5\nupload_timeout = 60\nport = 9090\n",
    "src/send.py": "",
    "src/shop/seed.py": None,
    "db/0003_orders.sql": "",
    "guide.md": "# Guide\n",
    "Makefile": "test:\n\tpytest -q\n",
    "requirements.txt": "flask\n",
    ".nvmrc": "22\n",
    "yarn.lock": None,
    "Cargo.toml": '[package]\nname = "up"\nversion = "1.3.0"\nedition = "2021"\n',
    "pnpm-lock.yaml": "",
}


@pytest.mark.parametrize(
    "sentence",
    [
        "Uploads stop after MAX_TRIES (3).",
        "The upload timeout is 30.",
        "Open http://localhost:8080 to see it.",
        "Call `send_batch`.",
        "Run it:\n\n    make sync",
        "Run it:\n\n~~~sh\npython -m shop.seed\n~~~",
        "Seeds are in `src/shop/*.py`.",
        "See [the steps](guide.md#setup).",
        "`make test` runs `pytest -x`.",
        "We use SQL Alchemy.",
        "It needs Node 20.",
        "Use Yarn.",
        "Latest release: 1.2",
        "It is Rust 2018.",
        "There are four stores in src/stores/.",
        "The stores are redis, disk, memory and s3.",
        "Stores:\n\n- redis\n- disk\n- memory\n- s3",
        "The latest migration is `0002_users`.",
    ],
)
def test_an_audit_takes_no_shortcut_past_what_the_pull_request_was_told(repo, sentence):
    repo.commit(CODE | {"AGENTS.md": f"{sentence}\n"})
    repo.commit(LATER)

    told = {each.identity for each in judge(repo).findings}

    assert told
    assert {each.identity for each in audit(repo).findings} == told


@pytest.mark.parametrize(
    ("line", "path", "before", "after", "gone"),
    [
        ("Run `make py-3.11`.", "Makefile", "py-3.11:\n\tup\n", "py-3.12:\n\tup\n", "py-3.11"),
        (
            "Run `npm run sync`.",
            "package.json",
            '{\n"scripts": {\n"sync": "up"\n}\n}\n',
            '{\n"scripts": {\n},\n"disabled": {\n"sync": "up"\n}\n}\n',
            "sync",
        ),
    ],
    ids=["only a number differs", "its line moves to another table"],
)
def test_a_manifest_can_lose_a_name_and_keep_its_lines(repo, line, path, before, after, gone):
    repo.commit({"AGENTS.md": line, path: before})
    repo.commit({path: after})

    assert stale(repo) == [gone]


def test_a_long_line_of_a_manifest_is_not_held_once_for_each_line_below_it(repo):
    filler = f"# {'x' * 50_000} [\n" + "".join(f"# {n}\n" for n in range(2_000))
    repo.commit({"AGENTS.md": "Run `make sync`.", "Makefile": f"sync:\n\tup\n{filler}"})
    repo.commit({"Makefile": filler})

    tracemalloc.start()
    try:
        found = stale(repo)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert found == ["sync"]
    assert peak < 50_000_000
