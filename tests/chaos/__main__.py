"""The long chaos run: python -m tests.chaos"""

import argparse
import shutil
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.chaos.run import run_chaos
from tests.support.postgres import Postgres, find_programs

_DATABASES = {
    "sqlite": "one server on SQLite",
    "postgres": "three replicas on PostgreSQL, one killed for good",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--events", type=int, default=1000, help="webhooks (default: 1000)")
    parser.add_argument("--seed", type=int, default=1, help="fixes the deeds and the faults")
    parser.add_argument("--database", choices=_DATABASES, help="only this one (default: both)")
    parser.add_argument(
        "--lossless",
        action="store_true",
        help="deliver every webhook in the end, and turn off the sweep that mends lost ones",
    )
    options = parser.parse_args()
    databases = [options.database] if options.database else list(_DATABASES)
    if options.events < 10:
        parser.error("--events must be at least 10")
    if "postgres" in databases and not find_programs():
        parser.error("PostgreSQL is not installed; install it, or pass --database sqlite")
    # The servers have sessions of their own, so only unwinding ends them.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    passes = [_run(database, options) for database in databases]
    return 0 if all(passes) else 1


def _run(database, options):
    folder, started = Path(tempfile.mkdtemp(prefix="steward-chaos-")), time.monotonic()
    print(f"{options.events:,} events, seed {options.seed}: {_DATABASES[database]}", flush=True)
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).create_database() if database == "postgres" else None
        outcome = run_chaos(folder, options.seed, options.events, url, options.lossless)
    for name, count in sorted(outcome.tally.items()):
        print(f"{count:9,}  {name}")
    if outcome.problems:
        print(*outcome.problems, f"FAILED. The logs and repositories are in {folder}\n", sep="\n")
        return False
    shutil.rmtree(folder)
    print(f"Passed in {time.monotonic() - started:.0f} s\n", flush=True)
    return True


if __name__ == "__main__":
    sys.exit(main())
