import pytest

from steward_bot.queue.database import Database
from steward_bot.settings import Settings
from tests.support.postgres import cluster, postgres  # noqa: F401


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    if request.param == "sqlite":
        return Settings(tmp_path)
    return Settings(tmp_path, database_url=request.getfixturevalue("postgres").emptied_database())


@pytest.fixture
def database(settings):
    database = Database(settings)
    yield database
    database.close()


@pytest.fixture
def connection(database):
    with database.engine.begin() as connection:
        yield connection
