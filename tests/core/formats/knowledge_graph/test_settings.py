import pytest

from steward_core.formats.knowledge_graph.script import read_settings
from steward_core.text.document import Document


def settings(source):
    return read_settings(Document("graph-lint.py", source))


def test_literals_are_read_however_they_are_laid_out():
    read = settings(
        "ROOT_ID: str = 'program'  # it's the top\n"
        'KINDS = {\n    "program",  # one ] only\n    r"service",\n}\n'
        'KIND_PREFIX: dict[str, str] = {"service": "svc"}\n'
        'TEST_GLOBS = "qa/**", "e2e/**"'
    )

    assert (read.root_id, read.kinds) == ("program", {"program", "service"})
    assert (read.prefix("service"), read.prefix("program")) == ("svc.", "program.")
    assert read.test_globs == ("qa/**", "e2e/**")


@pytest.mark.parametrize(
    "source",
    [
        'ROOT_ID = __import__("os").getcwd()',
        'ROOT_ID = f"{x}"',
        'ROOT_ID = "a" if x else "b"',
        'ROOT_ID == "a"',
        'def f():\n    ROOT_ID = "a"',
        '"""Like so:\nROOT_ID = "a"\n"""',
        "'''Like so:\nROOT_ID = 'a'\n",
        'KINDS = {"a"} | MORE',
        'KIND_PREFIX = {"a": 1}',
        "KINDS = " + "[" * 1_000_000,
        'KINDS = ["a"\n' * 100_000,
        '"\\' * 500_000,
    ],
    ids=lambda source: source[:30],
)
def test_anything_else_leaves_the_defaults(source):
    assert settings(source) == settings("")


def test_the_last_assignment_wins():
    assert settings('ROOT_ID = "a"\nROOT_ID = "b"\n').root_id == "b"


def test_a_function_that_our_python_cannot_parse_hides_no_setting():
    assert settings('ROOT_ID = "a"\nSPACE = "\\s"\ndef f[T](x: T) -> T?:\n').root_id == "a"
