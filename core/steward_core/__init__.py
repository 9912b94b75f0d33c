"""Judges the records in git trees. Knows no network and no GitHub client.

The names in `__all__` are the Python API. Everything else may change between releases.
"""

from steward_core.config.model import Config
from steward_core.engine.audit import audit
from steward_core.engine.config_check import config_in
from steward_core.engine.judge import judge_change
from steward_core.engine.weekly import standing_review
from steward_core.errors import StewardError
from steward_core.git.repository import Repository
from steward_core.model.findings import Finding
from steward_core.model.verdict import PullRequest, Verdict
from steward_core.model.weekly import StandingReview
from steward_core.version import __version__

__all__ = [
    "Config",
    "Finding",
    "PullRequest",
    "Repository",
    "StandingReview",
    "StewardError",
    "Verdict",
    "__version__",
    "audit",
    "config_in",
    "judge_change",
    "standing_review",
]
