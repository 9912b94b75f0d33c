"""Parses the command line, runs one command, and turns failures into exit status 2."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from steward_bot.cli.arguments import build_parser
from steward_bot.cli.terminal import say
from steward_core.errors import StewardError
from steward_core.quoting import shorten, visible

COULD_NOT_RUN = 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports them


def script() -> int:
    """The console script."""
    status = main()
    if sys.argv[1:2] == ["check"]:
        # Its output is flushed and its git processes have ended. Unloading Python's modules
        # would add about 7% to a small run.
        os._exit(status)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = build_parser(only_check="check" in arguments[:1])
    options = vars(parser.parse_args(arguments))
    command = options.pop("command")
    if command is None:
        parser.print_help(sys.stderr)
        return COULD_NOT_RUN
    try:
        return int(_load(command).run(**options))
    except StewardError as error:
        say(f"context-steward: {visible(str(error))}")
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except MemoryError:
        say("context-steward: ran out of memory")
    except Exception as error:
        if os.environ.get("STEWARD_DEBUG"):
            raise
        # Python's own exit status for a crash is 1, which would read as "something blocks".
        cause = visible(shorten(f"{type(error).__name__}: {error}", 300))
        say(f"context-steward: internal error ({cause}). Set STEWARD_DEBUG=1 for the traceback.")
    return COULD_NOT_RUN


def _load(command: str) -> ModuleType:
    """Imports one command, so that `check` does not wait for the server's libraries."""
    gc.disable()  # importing makes many objects, and little garbage
    try:
        return import_module(f"steward_bot.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()
