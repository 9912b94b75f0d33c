"""The commands and their options. Each option becomes a keyword of that command's `run`."""

import argparse
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, Protocol

from steward_core.text.dates import parse_date
from steward_core.version import __version__

_DESCRIPTION = "Reviews changes against the decision records kept beside the code. Never commits."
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
_CONTEXT_EXAMPLES = """examples:
  context-steward context src/poll.py src/api
  context-steward context --task "retry failed uploads"
  context-steward context $(git diff --name-only origin/main)"""
_STATUS_EXAMPLES = """examples:
  context-steward status                permissions, installations, queue and failures
  context-steward status acme/tides     whether this repository is checked
  context-steward status acme/tides#12  this pull request's checks, and the reason

Run it with the server's settings. It writes nothing.

exit status: 0 no problem, 1 a problem that it names, 2 could not run"""
_SERVE_NOTES = """Without credentials it prints a link to a page that registers the App.

settings (all of them are in docs/operation.md):
  STEWARD_APP_ID, STEWARD_PRIVATE_KEY[_FILE], STEWARD_WEBHOOK_SECRET[_FILE]
  STEWARD_DATA_DIR       the queue, the git cache and saved credentials
  STEWARD_DATABASE_URL   a postgresql:// URL, to share work between machines"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


class _CommandParser(_Parser):
    """Rejects unknown options itself, so that the error points to this command's help."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        options, unknown = super().parse_known_args(args, namespace)
        if unknown:
            from difflib import get_close_matches

            typed = unknown[0].partition("=")[0][:100]
            close = get_close_matches(typed, self._option_string_actions, n=1, cutoff=0.75)
            guess = f" (did you mean {close[0]}?)" if close else ""
            self.error(f"unrecognized arguments: {' '.join(unknown)}{guess}")
        return options, unknown


class _AddCommand(Protocol):
    def __call__(self, name: str, summary: str, notes: str = "") -> argparse.ArgumentParser: ...


def build_parser(only_check: bool = False) -> argparse.ArgumentParser:
    """Builds the parser, or with `only_check` just that command's, to start quickly."""
    # Without a width, argparse imports `shutil` and its compression modules on every run.
    layout = partial(argparse.RawDescriptionHelpFormatter, width=80)
    parser = _Parser(
        "context-steward", description=_DESCRIPTION, epilog=_START_HERE, formatter_class=layout
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(
        dest="command", title="commands", metavar="COMMAND", parser_class=_CommandParser
    )

    def add(name: str, summary: str, notes: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        return commands.add_parser(
            name, help=summary, description=description, epilog=notes, formatter_class=layout
        )

    _add_check(add)
    if not only_check:
        _add_replay(add)
        _add_context(add)
        _add_local_commands(add)
        _add_github_commands(add)
    return parser


def _add_check(add: _AddCommand) -> None:
    check = add("check", "check the records, or a change to the repository", _CHECK_EXAMPLES)
    _add_tree_options(check, ("text", "json", "markdown", "patch", "sarif", "github"))
    against = check.add_mutually_exclusive_group()
    against.add_argument("--base", metavar="REV", help="check a pull request into this branch")
    against.add_argument("--staged", action="store_true", help="check the staged changes")
    pull = check.add_argument_group("the pull request, with --base")
    pull.add_argument("--author", metavar="LOGIN", help="its author, for `hub.senders`")
    pull.add_argument("--title", default="", help="its title, for related records")
    pull.add_argument("--body", default="", metavar="TEXT", help="its description, for the same")
    pull.add_argument("--fork", action="store_true", help="it comes from a fork")
    pull.add_argument("--override", action="store_true", help="it has the override label")


def _add_replay(add: _AddCommand) -> None:
    replay = add(
        "replay", "check each recent commit as if it were a pull request", _REPLAY_EXAMPLES
    )
    _add_repo(replay)
    many = "how many first-parent commits (default: %(default)s)"
    replay.add_argument("--last", type=partial(_count, 1), default=200, metavar="N", help=many)
    replay.add_argument("--head", metavar="REV", help="end at this commit (default: HEAD)")
    _add_config(replay)
    _add_format(replay, ("text", "json"))


def _add_context(add: _AddCommand) -> None:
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


def _add_local_commands(add: _AddCommand) -> None:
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


def _add_github_commands(add: _AddCommand) -> None:
    serve = add("serve", "run the GitHub App", _SERVE_NOTES)
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=_port, default=8000, help="default: %(default)s")

    weekly = add("weekly", "post the weekly review on GitHub now, as the App")
    weekly.add_argument("repository", nargs="?", metavar="OWNER/REPO", help="default: all of them")
    preview = "print a row for each repository, and post nothing"
    weekly.add_argument("--dry-run", action="store_true", help=preview)

    status = add(
        "status", "show the App's health, or explain a pull request's checks", _STATUS_EXAMPLES
    )
    target = "default: the App as a whole"
    status.add_argument("target", nargs="?", metavar="OWNER/REPO[#N]", help=target)

    add("action", "do the App's work inside GitHub Actions", "See docs/action.md.")


def _add_tree_options(parser: argparse.ArgumentParser, formats: tuple[str, ...]) -> None:
    _add_repo(parser)
    parser.add_argument("--head", metavar="REV", help="read this commit, not the working tree")
    _add_config(parser)
    _add_format(parser, formats)
    today = datetime.now(UTC).date()
    ages = "count ages up to this day, as YYYY-MM-DD (default: today in UTC)"
    parser.add_argument("--today", type=_day, default=today, metavar="DATE", help=ages)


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


def _port(text: str) -> int:
    if text.isdecimal() and int(text) < 65536:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
