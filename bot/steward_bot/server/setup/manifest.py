"""What app.yml asks of GitHub."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import yaml

_LEVELS = {"read": 1, "write": 2, "admin": 3}
# GitHub sends these to every App that may write checks, whether it lists them or not.
_CHECK_EVENTS = ("check_run", "check_suite")


def read_app_yml() -> dict[str, Any]:
    package = Path(__file__).parents[2]
    in_wheel, in_checkout = package / "app.yml", package.parents[1] / "app.yml"
    return dict(yaml.safe_load((in_wheel if in_wheel.exists() else in_checkout).read_bytes()))


def build_manifest(public_url: str, redirect_url: str) -> dict[str, Any]:
    return read_app_yml() | {
        "url": public_url,
        "hook_attributes": {"url": f"{public_url}/webhook"},
        "redirect_url": redirect_url,
    }


def missing_permissions(permissions: Mapping[str, str]) -> dict[str, str]:
    wanted = read_app_yml()["default_permissions"]
    return {name: level for name, level in wanted.items() if not _grants(permissions, name, level)}


def missing_events(permissions: Mapping[str, str], events: Collection[str]) -> list[str]:
    received = {*events, *(_CHECK_EVENTS if _grants(permissions, "checks", "write") else ())}
    return [event for event in read_app_yml()["default_events"] if event not in received]


def missing_grants(permissions: Mapping[str, str], events: Collection[str]) -> list[str]:
    """A sentence for each permission and event in app.yml that the registered App lacks."""
    lacking = [
        f"The App lacks the permission `{name}: {level}`. Grant it under Permissions & events "
        "in the App's settings; each installation must then approve it."
        for name, level in missing_permissions(permissions).items()
    ]
    return lacking + [
        f"The App does not receive the event `{event}`. Subscribe to it under "
        "Permissions & events in the App's settings."
        for event in missing_events(permissions, events)
    ]


def _grants(permissions: Mapping[str, str], name: str, level: str) -> bool:
    return _LEVELS.get(permissions.get(name, ""), 0) >= _LEVELS[level]
