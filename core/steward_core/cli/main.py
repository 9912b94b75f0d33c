"""Parses the command line, runs one command, and turns failures into exit status 2."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from steward_core.cli.arguments import LOCAL_COMMANDS, Commands, build_parser
from steward_core.cli.terminal import say
from steward_core.errors import StewardError
from steward_core.quoting import shorten, visible

COULD_NOT_RUN = 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports them
_GITHUB_COMMANDS = ("serve", "weekly", "status", "action")


def main(arguments: Sequence[str] | None = None, github: Commands | None = None) -> int:
    """Runs a command. The full install passes in the commands that talk to GitHub."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] == "hook":
        return _run_hook(arguments)
    if not github and arguments and arguments[0] in _GITHUB_COMMANDS:
        say(
            f"context-steward: `{arguments[0]}` needs the full install, and this one has only the "
            "local commands. Install the whole repository in its place: `pip install .` at the top "
            "of a clone, or the same git URL without `#subdirectory=core`."
        )
        return COULD_NOT_RUN
    return _run(arguments, LOCAL_COMMANDS, *([github] if github else []))


def _run_hook(arguments: Sequence[str]) -> int:
    """To an agent, status 2 means "block", and some take anything but JSON for a refusal."""
    try:
        has_failed = bool(_run(arguments, LOCAL_COMMANDS))
    except SystemExit as stop:  # from the parser
        has_failed = bool(stop.code)
    if has_failed:
        print("{}")
    return 0


def _run(arguments: Sequence[str], *commands: Commands) -> int:
    parser = build_parser(*commands)
    options = vars(parser.parse_args(arguments))
    module = options.pop("module", None)
    if module is None:
        parser.print_help(sys.stderr)
        return COULD_NOT_RUN
    # A command keeps nearly all that it builds, so look for garbage seldom, and not at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        return int(import_module(module).run(**options))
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
