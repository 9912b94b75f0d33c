"""The lower bounds in pyproject.toml. Run as a script, it prints them as pip constraints."""

import re
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


def lower_bounds():
    """Each dependency's name, and its lowest version or None."""
    return {
        re.match(r"[\w.-]+", line)[0]: (bound := re.search(r">=([\w.]+)", line)) and bound[1]
        for line in PROJECT["dependencies"]
    }


if __name__ == "__main__":
    for name, version in lower_bounds().items():
        print(f"{name}=={version}")
