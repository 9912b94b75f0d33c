"""What action.yml installs."""

import re
from pathlib import Path

from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


def packages_in(path):
    text = (ROOT / path).read_text()
    return {canonicalize_name(name) for name in re.findall(r"(?m)^[\w.-]+", text)}


INSTALLED = packages_in("bot/steward_bot/action/requirements.txt")
