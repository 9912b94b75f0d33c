"""Which files hold instructions. Every run asks, so this imports little."""

import re
from functools import lru_cache

from steward_core.config.model import Config
from steward_core.text.paths import matches_glob

_INSTRUCTIONS = re.compile(
    r"/(?:AGENTS|AGENTS\.override|CLAUDE|GEMINI|SKILL|\.github/copilot-instructions)\.md$"
)
_ENDINGS = (
    "AGENTS.md",
    "override.md",
    "CLAUDE.md",
    "GEMINI.md",
    "SKILL.md",
    "instructions.md",
    ".mdc",
)
RULE_FOLDERS = {
    "/.claude/rules/": ".md",
    "/.cursor/rules/": ".mdc",
    "/.github/instructions/": ".instructions.md",
}
_EXCLUDED = re.compile(
    r"(?:^|/)[._]{0,2}(?:(?:test[-_])?fixtures?|test[-_]?data|snapshots|node_modules|vendor(?:ed)?"
    r"|third[-_]?party|site-packages|archived?|archives)_{0,2}/",
    re.IGNORECASE,
)
_MANIFEST = re.compile(
    r"(?:package\.json|composer\.json|\.toml|makefile|\.mk|justfile|\.just|pom\.xml)$"
    r"|taskfile|settings\.gradle|mise[-/]tasks/"
)


def is_instruction_file(path: str, config: Config) -> bool:
    return is_read_by_agents(path) or is_configured(path, config)


def is_read_by_agents(path: str) -> bool:
    whole = "/" + path
    if not (path.endswith(_ENDINGS) or "/.claude/rules/" in whole):
        return False  # the quick answer, for nearly every file
    is_rule = "/." in whole and any(
        f in whole and path.endswith(e) for f, e in RULE_FOLDERS.items()
    )
    if not (is_rule or _INSTRUCTIONS.search(whole)):
        return False
    # A skill may be about archives or fixtures, and have that for its name.
    return not is_excluded(path.rpartition("/")[0] if "skills/" in path else path)


def is_configured(path: str, config: Config) -> bool:
    globs = config.instructions_files
    if not (globs and path.lower().endswith((".md", ".mdc", ".markdown"))):
        return False
    return any(matches_glob(path, g.removeprefix("./").strip("/"), or_below=True) for g in globs)


def may_be_manifest(path: str) -> bool:
    return _MANIFEST.search(path.lower()) is not None


@lru_cache(maxsize=4096)
def is_excluded(path: str) -> bool:
    """Whether a path lies in a fixture, vendored or archive folder."""
    return _EXCLUDED.search(path) is not None
