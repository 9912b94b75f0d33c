import asyncio
import threading

import pytest

from steward_bot.queue import schema
from steward_bot.queue.database import SQLITE_FILE, Database, DatabaseDown
from steward_bot.settings import SettingError, Settings
from steward_core.errors import StewardError


def test_an_upgrade_keeps_the_data_and_the_older_release_then_refuses(
    database, settings, monkeypatch
):
    with database.engine.begin() as connection:
        connection.exec_driver_sql("INSERT INTO steward_replicas VALUES ('a', 7)")
    with monkeypatch.context() as newer:
        step = ("ALTER TABLE steward_replicas ADD COLUMN host TEXT",)
        newer.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, step))
        Database(settings).close()
        Database(settings).close()

    with database.engine.begin() as connection:
        assert connection.exec_driver_sql("SELECT * FROM steward_replicas").all() == [
            ("a", 7, None)
        ]
    with pytest.raises(StewardError, match="Upgrade Context Steward"):
        Database(settings)


def test_a_database_that_hangs_is_not_waited_for(database):
    thaw = threading.Event()
    with pytest.raises(DatabaseDown, match="did not answer"):
        asyncio.run(database.run(lambda connection: thaw.wait(), patience=0.05))
    thaw.set()


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / SQLITE_FILE).write_text("Not a database.\n" * 100)
    with pytest.raises(SettingError, match=f"{SQLITE_FILE}.*safe to delete"):
        Database(Settings(tmp_path))


def test_a_url_that_does_not_parse_is_not_quoted(tmp_path):
    with pytest.raises(SettingError, match=r"^STEWARD_DATABASE_URL is not a valid URL\.$"):
        Database(Settings(tmp_path, database_url="postgresql://ada:sesame"))
