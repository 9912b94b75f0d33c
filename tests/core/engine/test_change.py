from datetime import date

import pytest

from steward_core import PullRequest
from steward_core.git.diff import FileChange
from steward_core.records.change import Change


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`src/water/__init__.py`", True),
        ("src/water/**init**.py", True),
        (r"src\water\\_\_init\_\_.py", True),
        ("See src/water.", True),
        ("src/other.py and `src/`", True),
        ("src/water/@abc1234", True),
        ("[x](src/w%61ter)", True),
        ("[x](../..)", True),
        ("[x](./)", True),
        ("src/water/other.py", False),
        ("See [the state](../NOW.md).", False),
    ],
)
def test_the_quick_test_of_a_text_errs_only_towards_reading_it(text, expected):
    files = {"src/water/__init__.py": FileChange(None, None)}
    change = Change(None, files, PullRequest(), None, None, True, date(2026, 1, 1))

    assert change.may_be_named_in(text) == expected
