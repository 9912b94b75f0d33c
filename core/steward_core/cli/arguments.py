"""The commands and their options. Each option becomes a keyword of that command's `run`."""

import argparse
from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, Protocol

from steward_core.text.dates import parse_date
from steward_core.version import __version__

_DESCRIPTION = "Reviews changes against the instructions and decisions kept beside the code."
_START_HERE = """start here:
  context-steward demo                      see a review of a sample pull request
  context-steward check                     check the records in this repository
  context-steward check --base origin/main  check this branch as a pull request
  context-steward replay                    check past commits as pull requests

exit status: 0 nothing blocks, 1 something blocks, 2 could not run"""
_CHECK_EXAMPLES = """examples:
  context-steward check                     audit the working tree; every error blocks
  context-steward check --base origin/main  only errors that this branch adds block
  context-steward check --staged            the same, for the staged changes
  context-steward check --format patch | git apply
                                            apply the automatic fixes

exit status: 0 nothing blocks, 1 something blocks, 2 could not run"""
_REPIN_EXAMPLES = """examples:
  context-steward repin D-004 L-002 | git apply
  context-steward repin --all | git apply"""
_REPLAY_EXAMPLES = """examples:
  context-steward replay                    the last 200 commits of this branch
  context-steward replay --config try.yml   the same, with other settings

It exits 0 whatever it finds."""
_HOOK_NOTES = """It reads one event of Claude Code, Codex, Gemini CLI or Cursor on standard input,
prints that agent's answer, and always exits 0. docs/agents.md has the settings."""
_CONTEXT_EXAMPLES = """examples:
  context-steward context src/poll.py src/api
  context-steward context --task "retry failed uploads"
  context-steward context $(git diff --name-only origin/main)"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


class _CommandParser(_Parser):
    """Rejects unknown options itself, so that the error points to this command's help."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        options, unknown = super().parse_known_args(args, namespace)
        if unknown:
            from difflib import get_close_matches  # slow to load

            typed = unknown[0].partition("=")[0][:100]
            close = get_close_matches(typed, self._option_string_actions, n=1, cutoff=0.75)
            guess = f" (did you mean {close[0]}?)" if close else ""
            self.error(f"unrecognized arguments: {' '.join(unknown)}{guess}")
        return options, unknown


class AddCommand(Protocol):
    def __call__(self, name: str, summary: str, notes: str = "") -> argparse.ArgumentParser: ...


class Commands(NamedTuple):
    """Some commands. Each is a module of `package` with a `run`, and is imported only to be run."""

    package: str
    declare: Callable[[AddCommand], None]


def build_parser(*groups: Commands) -> argparse.ArgumentParser:
    # As wide as the examples. Asking the terminal would import `shutil` on every run.
    layout = partial(argparse.RawDescriptionHelpFormatter, width=80)
    parser = _Parser(
        "context-steward", description=_DESCRIPTION, epilog=_START_HERE, formatter_class=layout
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", parser_class=_CommandParser
    )

    def add(package: str, name: str, summary: str, notes: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, epilog=notes, formatter_class=layout
        )
        command.set_defaults(module=f"{package}.{name}")
        return command

    for group in groups:
        group.declare(partial(add, group.package))
    return parser


def _add_local_commands(add: AddCommand) -> None:
    _add_check(add)
    _add_replay(add)
    _add_context(add)
    _add_small_commands(add)


LOCAL_COMMANDS = Commands("steward_core.cli", _add_local_commands)


def _add_check(add: AddCommand) -> None:
    check = add("check", "check the records, or a change to the repository", _CHECK_EXAMPLES)
    _add_tree_options(check, ("text", "json", "markdown", "patch", "sarif", "github"))
    against = check.add_mutually_exclusive_group()
    against.add_argument("--base", metavar="REV", help="check a pull request into this branch")
    against.add_argument("--staged", action="store_true", help="check the staged changes")
    _add_model(check, "with --base")
    least = "the least level that makes the exit status 1 (default: %(default)s)"
    check.add_argument("--fail-on", choices=("error", "warning"), default="error", help=least)
    pull = check.add_argument_group("the pull request, with --base")
    pull.add_argument("--author", metavar="LOGIN", help="its author, for `hub.senders`")
    pull.add_argument("--title", default="", help="its title, for related records")
    pull.add_argument("--body", default="", metavar="TEXT", help="its description, for the same")
    pull.add_argument("--fork", action="store_true", help="it comes from a fork")
    pull.add_argument("--override", action="store_true", help="it has the override label")


def _add_replay(add: AddCommand) -> None:
    replay = add(
        "replay", "check each recent commit as if it were a pull request", _REPLAY_EXAMPLES
    )
    _add_repo(replay)
    many = "how many first-parent commits (default: %(default)s)"
    replay.add_argument("--last", type=partial(_count, 1), default=200, metavar="N", help=many)
    replay.add_argument("--head", metavar="REV", help="end at this commit (default: HEAD)")
    _add_config(replay)
    _add_format(replay, ("text", "json"))
    _add_model(replay, "for each commit")


def _add_context(add: AddCommand) -> None:
    context = add("context", "print what to read before changing some paths", _CONTEXT_EXAMPLES)
    planned = "a file or folder; it need not exist yet"
    context.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=planned)
    context.add_argument("--task", default="", metavar="TEXT", help="also match records by topic")
    context.add_argument("--repo", type=Path, default=Path(), help="default: the current folder")
    most = "how much text to print; further records are only listed (default: %(default)s)"
    tokens = partial(_count, 0)
    context.add_argument("--budget", type=tokens, default=4000, metavar="TOKENS", help=most)
    context.add_argument("--head", metavar="REV", help="read this commit, not the working tree")
    _add_config(context)
    _add_format(context, ("markdown", "json"))


def _add_small_commands(add: AddCommand) -> None:
    add("hook", "tell a coding agent what its work has made untrue", _HOOK_NOTES)

    review = add("review", "print the weekly review: open items, oldest first")
    _add_tree_options(review, ("text", "json", "markdown"))

    listing = add("list", "list the records found, and the paths that each cites")
    _add_tree_options(listing, ("text", "json"))

    repin = add(
        "repin", "print a patch that marks records as true of today's code", _REPIN_EXAMPLES
    )
    repin.add_argument("names", nargs="*", metavar="ID", help="a record's ID, or a file's path")
    repin.add_argument(
        "--all", dest="every", action="store_true", help="every record that needs no re-reading"
    )
    repin.add_argument("--repo", type=Path, default=Path(), help="default: the current folder")
    repin.add_argument("--root", metavar="FOLDER", help="which of the configured `roots` to use")

    explain = add("explain", "say what a finding means and how to fix it")
    explain.add_argument("code", nargs="?", metavar="CODE", help="default: list every code")

    _add_format(add("demo", "review a sample pull request"), ("text", "markdown", "json"))


def _add_tree_options(parser: argparse.ArgumentParser, formats: tuple[str, ...]) -> None:
    _add_repo(parser)
    parser.add_argument("--head", metavar="REV", help="read this commit, not the working tree")
    _add_config(parser)
    _add_format(parser, formats)
    today = datetime.now(UTC).date()
    ages = "count ages up to this day, as YYYY-MM-DD (default: today in UTC)"
    parser.add_argument("--today", type=_day, default=today, metavar="DATE", help=ages)


def _add_model(parser: argparse.ArgumentParser, when: str) -> None:
    group = parser.add_argument_group(f"a language model as second reader, {when}")
    ask = "also ask the model at $STEWARD_MODEL_URL, which is sent the records and the diff"
    group.add_argument("--model", action="store_true", help=ask)
    show = "print each request on standard error; without --model, nothing is sent"
    group.add_argument("--verbose", action="store_true", help=show)


def _add_repo(parser: argparse.ArgumentParser) -> None:
    anywhere = "any folder of the repository (default: the current one)"
    parser.add_argument("repo", nargs="?", type=Path, default=Path(), metavar="REPO", help=anywhere)


def _add_config(parser: argparse.ArgumentParser) -> None:
    instead = "use this file, not the repository's .github/context-steward.yml"
    parser.add_argument("--config", type=Path, dest="config_file", metavar="FILE", help=instead)


def _add_format(parser: argparse.ArgumentParser, formats: tuple[str, ...]) -> None:
    parser.add_argument(
        "--format", choices=formats, default=formats[0], dest="output", help="default: %(default)s"
    )


def _day(text: str) -> date:
    if day := parse_date(text):
        return day
    raise argparse.ArgumentTypeError(f"{text!r} is not a valid date (write YYYY-MM-DD)")


def _count(least: int, text: str) -> int:
    if text.isdecimal() and len(text) < 10 and int(text) >= least:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to 999999999")
