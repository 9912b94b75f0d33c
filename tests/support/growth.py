"""Checks that work grows linearly, by counting lines of Python and not seconds.

Time inside one regular expression is not counted. For that, a test also gives an input so long
that a backtracking pattern runs into the time-out.
"""

import sys

_SMALL = 1_000
_FACTOR = 8


def assert_linear(run):
    """`run(size)` does the work on an input of that size."""
    run(_SMALL // 2)  # so that imports and compiling patterns are not counted
    small, large = _lines_run(run, _SMALL), _lines_run(run, _SMALL * _FACTOR)
    assert large <= small * _FACTOR * 1.25, f"{_FACTOR}x the input: {large / small:.0f}x the work"


def _lines_run(run, size):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        run(size)
    finally:
        sys.settrace(previous)
    return count
