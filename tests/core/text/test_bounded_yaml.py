import contextlib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from steward_core.text import bounded_yaml
from steward_core.text.bounded_yaml import Mapping, Scalar, Sequence, YamlError, compose

LIMIT = 100_000


@pytest.fixture(autouse=True, scope="module", params=["CSafeLoader", "SafeLoader"])
def with_and_without_libyaml(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bounded_yaml, "_LOADER", getattr(yaml, request.param, yaml.SafeLoader))
        yield


def refusal(source):
    with pytest.raises(YamlError) as caught:
        compose(source, LIMIT)
    return caught.value


def test_nodes_know_their_lines_and_scalars_stay_text():
    assert compose("# note\nids:\n  - 007\n  - 'no'\n", LIMIT) == Mapping(
        2, ((Scalar(2, "ids"), Sequence(3, (Scalar(3, "007"), Scalar(4, "no", False)))),)
    )


@pytest.mark.parametrize("source", ["", "\n", "# only a note\n", "---\n", "\ufeff", "~"])
def test_an_empty_file_has_no_document(source):
    assert compose(source, LIMIT) is None


def test_aliases_and_merges_are_resolved():
    merged = compose("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\n", LIMIT).get("b")
    assert [(key.text, value.text) for key, value in merged.pairs] == [("x", "1"), ("y", "3")]


def test_a_tag_builds_nothing():
    assert compose("!!python/name:os.getcwd x", LIMIT) == Scalar(1, "x")


def test_an_index_of_thousands_of_entries_is_read():
    source = "".join(f"- id: project-{n}\n  status: active\n" for n in range(2000))
    assert compose(source, len(source)).items[-1].get("status") == Scalar(4000, "active")


def test_an_alias_bomb_is_refused_before_it_is_expanded():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 30)]
    error = refusal("\n".join(["l0: &l0 [lol]", *levels]))
    assert (error.line, error.reason) == (
        6,
        "The YAML's aliases expand past the limit on its size.",
    )


@pytest.mark.parametrize(
    "source",
    [
        "[" * 200 + "]" * 200,
        "- " * 40_000,
        "l0: &l0 []\n" + "".join(f"l{n}: &l{n} [*l{n - 1}]\n" for n in range(1, 100)),
    ],
    ids=["brackets", "dashes", "aliases"],
)
def test_deep_nesting_is_refused(source):
    assert "nested more than 32 levels" in refusal(source).reason


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (b"#" * (LIMIT + 1), None, "larger than the limit of 100,000 bytes"),
        (b"a: 1\nb: caf\xe9\n", 2, "not valid UTF-8"),
        ("a: 1\n".encode("utf-16-le"), 1, "Save the file as UTF-8"),
        ("a:\n\tb: 1\n", 2, "indented with a tab"),
        ("a: 1\nb: 'open\nc: 2\n", 2, "not valid YAML"),
        ("a: ééééééééééé\nb: [1, 2\n\n", 2, "not valid YAML"),
        ("```yaml\na: 1\n```\n", 1, "Markdown fence"),
        ("a: 1\nb:\xa02\nc: 3\n", 2, "no-break space"),
        ("a: 1\n---\nb: 2\n", 3, "second YAML document"),
        ("a: &a [*a]\n", 1, "has no anchor"),
        ("a: {{ b }}\n", 1, "A key must be text"),
        ("a: {<<: 1}\n", 1, "only mappings"),
        ("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> main\n", 2, "unresolved merge conflict"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_line_and_the_cause(source, line, cause):
    error = refusal(source)
    assert error.line == line
    assert cause in error.reason


PIECES = [*"[]{},:-?|>'\"#%!\t\n\r\\é\x85\u2028", "a", ": ", "- ", "  ", "&a ", "*a", "<<", "---"]


@given(st.lists(st.sampled_from([*PIECES, '"\\ud800"', '"\\UFFFFFFFF"', "!%ff "])).map("".join))
def test_any_text_gives_nodes_or_a_refusal(source):
    with contextlib.suppress(YamlError):
        assert isinstance(compose(source, LIMIT), Scalar | Sequence | Mapping | None)
