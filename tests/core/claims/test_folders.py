"""Counts, complete lists and the latest file of a folder."""

import pytest

from tests.support.engine import apply_fixes, audit, judge

LOCALES = {f"web/locales/{name}.json": "{}\n" for name in ("de", "en", "fr", "it")}
FILES = LOCALES | {"web/locales/index.ts": "", "db/steps/009_a.sql": "", "db/steps/010_b.sql": ""}
GROWTH = {"web/locales/uk.json": "{}\n", "db/steps/011_c.sql": ""}
# Each line, before and after the folders grow.
LINES = {
    "`web/locales/` has 4 translations.": "`web/locales/` has 5 translations.",
    "Four languages live in `locales/`.": "Five languages live in `locales/`.",
    "```\nweb/\n└── locales/  # 4 files\n```": "```\nweb/\n└── locales/  # 5 files\n```",
    "We ship 4 languages (see `web/locales/`).": "We ship 5 languages (see `web/locales/`).",
    "Today: `en`, `de`, `fr` and `it`.": "Today: `en`, `de`, `fr`, `it` and `uk`.",
    "`web/locales/` (de, en, fr, it)": "`web/locales/` (de, en, fr, it, uk)",
    "The latest step is `010_b`.": "The latest step is `011_c`.",
}
QUIET = """
- `web/locales/` has about 4 translations.
- `web/locales/` is read by Vue 4 components.
- `web/locales/` is cached for 4 days.
- `web/locales/` has 3 owners.
- Each file in `web/locales/` has 4 sections.
- `web/locales/` started with 4 translations.
- `web/locales/` is built by a job that uses 4 workers.
- We ship languages such as `de`, `en`, `fr`, `it`.
- We ship `de`, `en`, `fr`, `it`, etc.
- Reviewed (`de.json`, `en.json`, `fr.json`, `it.json`) stay in `web/locales/`.
- `web/locales/` is done, and has been through 4 reviews.
- 4 tests in `web/locales/` check the plurals.
- `@shop/locales` — 4 batches
- 2026-03-21: added `web/locales/` (4 files).
- 2026-03-22: `web/locales/` (`de`, `en`, `fr`, `it`).
- `web/locales/` (de, en, fr, it) + UK English.
- Fixed: moved to `web/locales/` (`de`, `en`, `fr`, `it`).
- `menu` → `de`, `en`, `fr`, `it`
- The last to fail was `009_a`.
"""


@pytest.mark.parametrize("line", LINES)
def test_a_folder_that_grows_outdates_the_line_until_it_is_fixed(repo, line):
    repo.commit(FILES | {"AGENTS.md": f"{line}\n"})
    culprit = repo.commit(GROWTH)[:7]

    verdict = judge(repo)
    assert [(each.code, each.severity) for each in verdict.findings] == [
        ("statement-outdated", "warning")
    ]
    assert [f"commit `{culprit}`" in each.message for each in audit(repo).findings] == [True]

    apply_fixes(repo, verdict)
    assert repo.read("AGENTS.md") == f"{LINES[line]}\n"


def test_estimates_versions_and_examples_are_no_inventory(repo):
    repo.commit(FILES | {"AGENTS.md": QUIET})
    repo.commit(GROWTH)

    assert not judge(repo).findings
    assert not audit(repo).findings


def test_a_list_is_no_inventory_of_the_pages_about_its_members(repo):
    pages = {f"docs/hooks/{name}.md": "" for name in ("add", "push", "pull", "merge")}
    repo.commit(pages | {"AGENTS.md": "It has hooks for add, push, pull, merge.\n"})
    repo.commit({"docs/hooks/rebase.md": ""})

    assert not judge(repo).findings


@pytest.mark.parametrize(
    ("line", "of_helper", "of_member"),
    [
        ("`web/locales/` has 4 translations.", 0, 1),
        ("We ship `de`, `en`, `fr`, `it`.", 0, 1),
        ("`web/locales/` has 4 files.", 1, 0),
    ],
)
def test_a_helper_is_one_more_file_and_not_one_more_thing(repo, line, of_helper, of_member):
    repo.commit(LOCALES | {"AGENTS.md": f"{line}\n"})

    repo.commit({"web/locales/common.json": "{}\n"})
    assert len(judge(repo).findings) == of_helper

    repo.commit(GROWTH)
    assert len(judge(repo).findings) == of_member


def test_even_examples_must_exist(repo):
    repo.commit(FILES | {"AGENTS.md": "We ship languages such as de, en, fr, it.\n"})
    repo.commit({"web/locales/fr.json": None})

    [finding] = judge(repo).findings

    assert "The folder no longer has `fr`." in finding.message
    assert finding.fix.edits[0].lines == ("We ship languages such as de, en, it.",)


def test_a_new_member_may_be_named_beside_the_list(repo):
    line = "We ship `de`, `en`, `fr`, `it`.\n"
    repo.commit(FILES | {"AGENTS.md": line})
    repo.commit(GROWTH | {"AGENTS.md": f"{line}\n`uk` is on trial.\n"})

    assert not judge(repo).findings


def test_a_count_and_a_list_of_one_folder_are_each_told(repo):
    repo.commit(FILES | {"AGENTS.md": "`web/locales/` has 4 files: `de`, `en`, `fr`, `it`.\n"})
    repo.commit(GROWTH)

    said = " ".join(each.message for each in judge(repo).findings)

    assert "changes to `5`." in said
    assert "The list lacks `uk`." in said


def bullets(lead, item="- `{}`", names=("de", "en", "fr", "it")):
    return "\n".join([lead, *map(item.format, names), ""])


BULLETED = [
    bullets("We ship:\n"),
    bullets("## Languages", "* {}"),
    bullets("`web/locales/` holds:", "1. `{}.json`"),
    bullets("Today:", "- **`{}`** — a language\n  - with plurals\n"),
    bullets("- Be brief.\n- In `web/locales/`:", "  - `{}`: a language") + "- Be kind.\n",
]


@pytest.mark.parametrize("text", BULLETED)
def test_a_list_of_bullets_is_held_to_its_folder_until_it_is_complete(repo, text):
    repo.commit(FILES | {"AGENTS.md": text})
    culprit = repo.commit(GROWTH)[:7]

    [finding] = judge(repo).findings
    assert (finding.code, finding.severity) == ("statement-outdated", "warning")
    assert "The list lacks `uk" in finding.message
    assert [f"commit `{culprit}`" in each.message for each in audit(repo).findings] == [True]

    repo.commit({"AGENTS.md": f"{text}- `uk`\n"})
    assert not judge(repo, base="HEAD~2").findings
    assert not audit(repo).findings


@pytest.mark.parametrize(
    "text",
    [
        bullets("We ship languages such as:"),
        bullets("## Main languages\n"),
        bullets("We ship:") + "- etc.\n",
        bullets("We ship:") + "- and more\n",
        bullets("Reviewed:", "- `{}.json`"),
        bullets("Rules:", "- `{}` needs a reviewer"),
        bullets("`web/locales/` holds:", names=("de", "en", "fr")),  # it was never complete
        bullets("Done:", names=("de", "en")) + bullets("\nTo do:", names=("fr", "it")),
    ],
)
def test_bullets_that_are_no_inventory_are_left_alone(repo, text):
    repo.commit(FILES | {"AGENTS.md": text})
    repo.commit(GROWTH)

    assert not judge(repo).findings
    assert not audit(repo).findings


def test_a_bullet_must_exist_even_as_an_example(repo):
    repo.commit(FILES | {"AGENTS.md": bullets("We ship languages such as:")})
    repo.commit({"web/locales/fr.json": None})

    [finding] = judge(repo).findings

    assert "The folder no longer has `fr`." in finding.message


def test_what_a_list_of_files_and_folders_lacks_is_named_as_what_it_is(repo):
    text = bullets("## Sending (`src/up/`)", names=("send.py", "retry.py", "parts/"))
    names = ("send.py", "retry.py", "parts/big.py")
    repo.commit({f"src/up/{name}": "" for name in names} | {"AGENTS.md": text})
    repo.commit({"src/up/trust.py": "", "src/up/queues/slow.py": ""})

    [finding] = judge(repo).findings

    assert "The list lacks `queues/` and `trust.py`." in finding.message
