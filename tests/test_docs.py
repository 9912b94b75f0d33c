"""The docs stay in step with the code."""

import re
from pathlib import Path

import pytest

from steward_bot.cli.arguments import build_parser
from steward_bot.cli.main import main
from steward_core.catalogue import all_rules
from steward_core.formats import FORMATS
from steward_core.render.rules_page import rules_page
from steward_core.text.document import Document
from steward_core.text.inline import links

TOP = Path(__file__).parents[1]
PAGES = [*TOP.glob("*.md"), *TOP.glob("docs/**/*.md")]


def read(name):
    return (TOP / name).read_text(encoding="utf-8")


def test_the_rules_page_is_current():
    assert read("docs/rules.md") == rules_page(), "Run `make docs`."


def test_each_code_is_declared_once():
    codes = [rule.code for rule in all_rules()]

    assert len(codes) == len(set(codes))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    found = links(Document.from_bytes(page.name, page.read_bytes()).prose)

    assert [
        link.target for link in found if link.path and not (page.parent / link.path).exists()
    ] == []


def test_the_readme_lists_every_page_and_format():
    readme = read("README.md")

    assert [page.name for page in TOP.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []
    assert [entry.name for entry in FORMATS if f"docs/formats/{entry.name}.md" not in readme] == []


def test_the_readme_shows_what_the_demo_prints(capsys):
    main(["demo"])
    shown = re.search(r"```text\n(.*?)```", read("README.md"), re.DOTALL)[1]

    printed = " ".join(capsys.readouterr().out.split())
    for paragraph in shown.split("\n\n"):
        assert " ".join(paragraph.split()) in printed


def test_every_option_of_check_is_documented(capsys):
    with pytest.raises(SystemExit):
        build_parser().parse_args(["check", "--help"])
    options = set(re.findall(r"--[a-z]+", capsys.readouterr().out)) - {"--help"}

    assert {option for option in options if option not in read("docs/cli.md")} == set()


def test_the_folders_in_the_architecture_exist():
    folders = re.findall(r"`((?:core|bot)/[\w/]+)`", read("docs/architecture.md"))

    assert len(folders) > 10
    assert [folder for folder in folders if not (TOP / folder).is_dir()] == []
