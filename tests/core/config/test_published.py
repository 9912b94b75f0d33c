"""The parser, the JSON Schema and the manual agree."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from steward_core.config.keys import KEYS
from steward_core.config.model import Config, ReviewConfig
from steward_core.config.parser import parse_config
from steward_core.config.schema import schema_text

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "configuration.md").read_text("utf-8")


def fits_schema(text):
    schema = json.loads(schema_text())
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema).is_valid(yaml.safe_load(text))


def test_every_setting_has_a_key():
    declared = {field.name for field in fields(Config) + fields(ReviewConfig)}
    assert {key.field for key in KEYS} == declared - {"review", "fallback_note"}


def test_the_published_schema_is_current():
    assert (DOCS / "context-steward.schema.json").read_text("utf-8") == schema_text(), (
        "Run: .venv/bin/python -m steward_core.config.schema > docs/context-steward.schema.json"
    )


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key.name)
def test_the_manual_has_a_row_for_each_key(key):
    default = key.default if isinstance(key.default, str) else json.dumps(key.default)
    row = f"| `{key.name}` | {key.expected} | `{default}` | {key.description} |"
    assert row in MANUAL.splitlines(), f"docs/configuration.md needs this row:\n{row}"


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL), ids=len)
def test_the_manuals_examples_are_valid(example):
    assert parse_config(example.encode())[1] == ()
    assert fits_schema(example)


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("", True),
        ("roots: docs\nrules:\nhub:", True),
        ("rules: {invalid-config: off}\nreview: {schedule: off}", True),
        ("quiet_authors: ['@ada', 'renovate[bot]']", True),
        ("blok: all", False),
        ("block: off", False),
        ("roots: []", False),
        ("rules: {no-such-rule: off}", False),
        ("review: {open_days: -1}", False),
        ("review: {roots: [a]}", False),
        ("hub: {senders: [a b]}", False),
    ],
)
def test_an_editor_and_the_parser_give_one_answer(text, is_valid):
    assert fits_schema(text) == is_valid
    assert (parse_config(text.encode())[1] == ()) == is_valid
