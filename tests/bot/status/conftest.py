import pytest

from steward_bot.cli.main import main
from tests.support.bot import bot, tides  # noqa: F401
from tests.support.queue_database import QueueDatabase


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def database(data_dir):
    with QueueDatabase(data_dir) as database:
        yield database


@pytest.fixture
def status(github, data_dir, monkeypatch, capsys):
    """Runs the command, and returns its exit status and its output. It must write nothing."""
    for name, value in (github.environment() | {"STEWARD_DATA_DIR": str(data_dir)}).items():
        monkeypatch.setenv(name, value)

    def files():
        return {path: path.read_bytes() for path in data_dir.rglob("*")}, data_dir.exists()

    def run(*target):
        github.clear_log()
        before = files()
        capsys.readouterr()
        code = main(["status", *target])
        assert (github.writes, github.git_requests, files()) == ([], [], before)
        return code, "".join(capsys.readouterr())

    return run
