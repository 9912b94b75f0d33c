"""Records that give the weekly review something to list."""

from tests.support.records import DECISIONS, QUESTIONS, decisions, entry, questions

POLLER = "src/poller.py"
BATTERY = "src/battery.py"


def poller(interval=3600, greeting="hello"):
    padding = "".join(f"\n\ndef helper_{n}():\n    return {n}\n" for n in range(8))
    return {
        POLLER: f'POLL_INTERVAL = {interval}\n{padding}\n\ndef greet():\n    return "{greeting}"\n'
    }


def battery(volts=11, greeting="hello"):
    return {BATTERY: poller(volts, greeting)[POLLER].replace("POLL_INTERVAL", "CUTOFF_VOLTS")}


def pinned_to(commit, polling="`POLL_INTERVAL` is 3600 seconds.", **fields):
    """D-001 rests on the poller, and D-002 on the battery."""
    first = {"decision": polling, "evidence": f"`{POLLER}@{commit[:7]}`"} | fields
    second = {"decision": "`CUTOFF_VOLTS` stays at 11.", "evidence": f"`{BATTERY}@{commit[:7]}`"}
    entries = entry("D-001", "Poll hourly", **first), entry("D-002", "Spare the cells", **second)
    return {DECISIONS: decisions(*entries)}


def asking(*numbers, **fields):
    asked = (
        entry(f"Q-00{n}", f"Is gauge {n} level?", "open", date="2020-01-06", **fields)
        for n in numbers
    )
    return {QUESTIONS: questions(*asked)}


def overlapping():
    """Two hints: D-001+D-002 and D-003+D-004."""
    topics = (
        "Anchors chains shackles swivels moorings corrode underwater",
        "Antennas radios satellites modems uplinks transmit hourly",
    )
    entries = (entry(f"D-00{n + 1}", f"Rule {n + 1}", decision=topics[n // 2]) for n in range(4))
    return {DECISIONS: decisions(*entries)}


def before_the_upgrade(commit):
    """Makes the history whose issue the last release wrote, and returns its last commit."""
    pin = commit(poller() | battery())
    adr = "# 1. Use buoys\n\nDate: 2020-01-06\n\n## Status\n\nAccepted\n\n## Decision\n\n"
    commit(
        pinned_to(pin)
        | asking(1, 2)
        | {"docs/adr/0001-use-buoys.md": f"{adr}See [the survey](0009-survey.md).\n"}
        | {"docs/adr/0002-use-radio.md": f"{adr.replace('1. Use buoys', '2. Use radio')}Radio.\n"}
        | {"scripts/calibrate.sh": "true\n", "docs/AGENTS.md": "Run `scripts/calibrate.sh`.\n"}
    )
    return commit(poller(interval=60) | battery(greeting="hi") | {"scripts/calibrate.sh": None})
