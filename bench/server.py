"""The real server against the GitHub stand-in, both on this machine. Needs Linux for its memory.

The repositories are generated at the small size. The stand-in's own git and HTTP work competes
for the same cores, so the server's share of the CPU time is shown too.
"""

import itertools
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.check import SIZES, generate
from bench.load import acknowledgement_times
from tests.standin.github import GitHub
from tests.support.records import detail
from tests.support.server import Server

REPOSITORIES, BURST, SINGLES = 10, 200, 21
PER_SECOND, SECONDS = 50, 10

_numbers = itertools.count(9000)


def main():
    with tempfile.TemporaryDirectory(prefix="steward-bench-") as name:
        folder = Path(name)
        generate(str(folder / "source"), SIZES["small"][0])
        with GitHub(folder / "github", validate=False) as github:
            repos = [
                github.create_repository(f"acme/service-{number}", source=folder / "source")
                for number in range(REPOSITORIES)
            ]
            repos[0].installation.quota.limit = 10**9
            with Server(folder / "server", github.environment()) as server:
                github.app.hook_url = server.hook_url
                server.wait_until_idle()
                measure_burst(github, server, repos)
                measure_singles(github, server, repos[0])
                measure_acknowledgements(github, server, repos)
                if failures := server.metric("steward_job_failures_total"):
                    raise SystemExit(f"{failures:.0f} jobs failed:\n{server.log[-3000:]}")


def measure_burst(github, server, repos):
    """From a cold cache. One pull request in four has an error, and gets a comment and a review."""
    pulls, deliveries = open_mixed(github, repos, BURST)
    cpu, started = cpu_seconds(server), time.perf_counter()
    with ThreadPoolExecutor(8) as senders:
        list(senders.map(github.send, deliveries))
    while sum(len(repo.check_runs) for repo in repos) < 2 * BURST:
        require(time.perf_counter() - started < 900, "the burst was not finished in 15 minutes")
        time.sleep(0.05)
    rate = BURST / (time.perf_counter() - started)
    server.wait_until_idle()
    require_verdicts(pulls)
    each = (cpu_seconds(server) - cpu) / BURST * 1000
    show(f"Burst of {BURST} in {len(repos)} repositories", f"{rate:.1f} verdicts/s", "at least 5")
    show("  CPU for each, git included", f"{each:.0f} ms", "")
    show("  the server's peak memory", f"{peak_megabytes(server):.0f} MB", "under 250 MB")


def measure_singles(github, server, repo):
    seconds, calls, writes = [], [], []
    for _ in range(SINGLES):
        pull = repo.open_pull(clean_change())
        github.clear_log()
        started = time.perf_counter()
        github.deliver()
        github.wait_for(lambda pull=pull: len(pull.conclusions) == 2)
        seconds.append(time.perf_counter() - started)
        server.wait_until_idle()
        require(set(pull.conclusions.values()) == {"success"}, "a clean pull request failed")
        calls.append(len(github.requests))
        writes.append(len(github.writes))
    show("Webhook to both checks, warm", f"median {statistics.median(seconds):.2f} s", "under 1 s")
    show("REST calls, clean pull request", f"{max(calls)}, {max(writes)} writes", "10, 2 writes")


def measure_acknowledgements(github, server, repos):
    """Every delivery is a pull request of its own, so none is merged into a waiting job."""
    _, deliveries = open_mixed(github, repos, PER_SECOND * SECONDS)
    done = server.metric("steward_job_seconds_count", kind="pull") or 0
    times = acknowledgement_times(deliveries, server.hook_url, PER_SECOND)
    require(server.metric("steward_job_seconds_count", kind="pull") > done, "no job ran meanwhile")
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    figure = f"p50 {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms"
    show(f"Acknowledging {PER_SECOND}/s while jobs run", figure, "p99 under 100 ms")


def open_mixed(github, repos, count):
    github.withhold()
    changes = itertools.cycle([clean_change, clean_change, clean_change, faulty_change])
    pulls = [repos[number % len(repos)].open_pull(next(changes)()) for number in range(count)]
    return pulls, [each for each in github.withhold() if each.event == "pull_request"]


def clean_change():
    return {f"notes/{next(_numbers)}.txt": "Nothing that a record cites.\n"}


def faulty_change():
    id = f"D-{next(_numbers)}"
    return {f"project-context/decisions/{id}-poll.md": detail(id, status="approved")}


def require_verdicts(pulls):
    found = [(pull.conclusions["doctor"], len(pull.comments)) for pull in pulls]
    expected = ([("success", 0)] * 3 + [("failure", 1)]) * (len(pulls) // 4)
    require(found == expected, "a pull request got the wrong verdict")


def require(condition, complaint):
    if not condition:
        raise SystemExit(complaint)


def cpu_seconds(server):
    """Its own, and that of the children it has waited for."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / 100


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def show(measure, figure, target):
    print(f"{measure:38}{figure:26}{target and 'target: ' + target}", flush=True)


if __name__ == "__main__":
    main()
