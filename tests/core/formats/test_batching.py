import subprocess
from datetime import date

import pytest

from steward_core import Repository, judge_change, standing_review
from steward_core.config.model import Config
from tests.support import graphs, workspaces
from tests.support.repos import Repo


def graph(count):
    files = dict(graphs.HEALTHY)
    for n in range(count):
        files |= graphs.nodes(f"data.n{n}", body=f"See `src/{n}.py`.", status="open")
        files |= {f"src/{n}.py": f"A = {n}\n", f"tests/{n}.py": f"B = {n}\n"}
    return files, {f"src/{n}.py": f"A = -{n}\n" for n in range(count)}


def workspace(count):
    entries = "".join(f"  - {{id: p{n}, status: active}}\n" for n in range(count))
    text = workspaces.HEALTHY[workspaces.CONTEXT]
    files = {f"projects/p{n}/CONTEXT.md": text + workspaces.lines(130 + n) for n in range(count)}
    return workspaces.HEALTHY | workspaces.index(entries) | files, dict.fromkeys(files, text)


@pytest.mark.parametrize("build", [graph, workspace])
def test_more_records_start_no_more_processes(tmp_path, monkeypatch, build):
    started, popen_init = [], subprocess.Popen.__init__

    def counting(self, command, **options):
        started.append(command)
        popen_init(self, command, **options)

    def processes(count):
        repo = Repo.create(tmp_path / str(count))
        base, head = map(repo.commit, build(count))
        started.clear()
        with Repository.open(repo.path) as repository:
            today = date(2026, 12, 1)
            assert len(judge_change(repository, base, head, Config(), today).findings) >= count
            assert len(standing_review(repository, base, Config(), today).items) >= count
        return len(started)

    monkeypatch.setattr(subprocess.Popen, "__init__", counting)

    assert 0 < processes(3) == processes(20)
