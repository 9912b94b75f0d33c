"""Real git repositories, built a commit at a time."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DEFAULT_DATE = "2026-10-01T09:00:00Z"


@cache
def _new_git_files():
    """What `git init` writes on this machine. Copying it saves each test a process."""
    with tempfile.TemporaryDirectory() as folder:
        repo = Repo(Path(folder))
        repo.git("init", "--quiet", "--template=", "--initial-branch=main")
        repo.git("config", "maintenance.auto", "false")  # or each commit starts another process
        return {name: repo.read(f".git/{name}") for name in ("HEAD", "config")}


@dataclass(frozen=True)
class Repo:
    path: Path

    @classmethod
    def create(cls, path):
        path.mkdir(parents=True, exist_ok=True)
        for folder in ("objects/info", "objects/pack", "refs/heads", "refs/tags"):
            (path / ".git" / folder).mkdir(parents=True, exist_ok=True)
        repo = cls(path)
        repo.write({f".git/{name}": content for name, content in _new_git_files().items()})
        return repo

    def git(self, *args, date=DEFAULT_DATE, author="Ada Example", stdin=None):
        identity = {"NAME": author, "EMAIL": "ada@example.com", "DATE": date}
        env = os.environ | {
            f"GIT_{role}_{key}": value
            for role in ("AUTHOR", "COMMITTER")
            for key, value in identity.items()
        }
        done = subprocess.run(
            ["git", *args], cwd=self.path, env=env, input=stdin, capture_output=True, check=False
        )
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
        return done.stdout.decode(errors="surrogateescape").strip()

    def write(self, files):
        """Maps each path to its text or bytes, or to None to delete it."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def commit(self, files=None, message="Change", **identity):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message, **identity)
        return self.head

    def branch(self, name, start="HEAD"):
        self.git("switch", "--quiet", "--create", name, start)

    def switch(self, name):
        self.git("switch", "--quiet", name)

    @property
    def head(self):
        try:
            branch = self.read(".git/HEAD").removeprefix("ref: ").strip()
            return self.read(f".git/{branch}").strip()
        except OSError:  # detached, packed, bare or a linked worktree: git knows
            return self.git("rev-parse", "HEAD")
