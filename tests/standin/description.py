"""GitHub's published description of its API, read from githubkit's generated code."""

import importlib
import json
import typing
from functools import cache

_PACKAGE = "githubkit_schemas.v2026_03_10"
_NOT_IN_THE_QUERY = {"headers", "stream", "data", "return"}


def endpoint(operation):
    """For "checks.create", "POST /repos/{owner}/{repo}/check-runs"."""
    return _method(operation).__doc__.strip().splitlines()[2].strip()


def request_problems(operation, query, body):
    problems = []
    for name, value in query.items():
        if name not in _query_types(operation):
            problems.append(f"unknown query parameter {name}")
        elif (choices := _query_types(operation)[name]).startswith("Missing[Literal"):
            problems += [] if repr(value) in choices else [f"{name}={value} is not allowed"]
    models = [name for name in _method(operation).__code__.co_names if "Body" in name]
    if body and not models:
        problems.append("this operation takes no body")
    elif body:
        adapter = _adapter(" | ".join(models))
        problems += _problems(adapter, body) or _unknown_keys(adapter, body)
    return problems


def response_problems(operation, body):
    returned = _method(operation).__annotations__["return"].removeprefix("Response[")
    # The annotation holds the model and then its plain twin, which has as many commas.
    parts = returned.split(", ")
    return _problems(_adapter(", ".join(parts[: len(parts) // 2])), body)


def webhook_problems(event, action, body):
    name = "Webhook" + f"{event}_{action or ''}".title().replace("_", "")
    return _problems(_adapter(name), body)


def _problems(adapter, body):
    try:
        adapter.validate_json(body, strict=True)
    except ValueError as error:
        return [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]
    return []


def _unknown_keys(adapter, body):
    return [f"unknown key {key}" for key in _strays(adapter.validate_json(body), json.loads(body))]


def _strays(parsed, sent):
    if isinstance(parsed, list):
        for pair in zip(parsed, sent, strict=True):
            yield from _strays(*pair)
    elif fields := getattr(type(parsed), "model_fields", None):
        names = {field.alias or name: name for name, field in fields.items()}
        for key, value in sent.items():
            yield from _strays(getattr(parsed, names[key]), value) if key in names else [key]


@cache
def _method(operation):
    group, name = operation.split(".")
    module = importlib.import_module(f"{_PACKAGE}.rest.{group}")
    return getattr(getattr(module, group.title().replace("_", "") + "Client"), name)


@cache
def _query_types(operation):
    return {
        name.rstrip("_"): kind
        for name, kind in _method(operation).__annotations__.items()
        if name not in _NOT_IN_THE_QUERY and f"{{{name}}}" not in endpoint(operation)
    }


@cache
def _adapter(annotation):
    from pydantic import TypeAdapter

    models = importlib.import_module(f"{_PACKAGE}.models")
    code = compile(annotation, "annotation", "eval")
    names = {name: getattr(models, name) for name in {*code.co_names} - {"list", "Union"}}
    return TypeAdapter(eval(code, names | {"Union": typing.Union}))
