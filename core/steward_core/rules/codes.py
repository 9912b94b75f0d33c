"""The codes that belong to no one format."""

from steward_core.model.findings import Rule

UNREADABLE_RECORD = Rule(
    "unreadable-record",
    "error",
    "A record cannot be read",
    "The file is a symbolic link or a submodule, is over the size limit, or is saved in a form "
    "that is not UTF-8 text. Nothing in it can be checked, so it cannot pass.",
    "Put a regular UTF-8 file in its place, split if it is too large.",
    hides_others=True,
)
INVALID_CONFIG = Rule(
    "invalid-config",
    "error",
    "The configuration file is broken",
    "`.github/context-steward.yml` has an unknown key, a bad value or invalid YAML. Its valid keys "
    "still apply, and the others keep their defaults. A pull request's changes to the file take "
    "effect only once it is merged.",
    "Correct the line that the message names.",
)
