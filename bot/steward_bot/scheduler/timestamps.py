"""Named times that the replicas share, such as when the last sweep started."""

from sqlalchemy import Connection, text

_CLAIM = text("""INSERT INTO steward_rounds VALUES (:name, :now)
    ON CONFLICT (name) DO UPDATE SET last = :now WHERE steward_rounds.last <= :before""")
_READ = text("SELECT last FROM steward_rounds WHERE name = :name")


def claim(connection: Connection, name: str, now: float, every: float) -> bool:
    """Sets the time if it is at least `every` seconds old. Only one replica gets True."""
    values = {"name": name, "now": now, "before": now - every}
    return connection.execute(_CLAIM, values).rowcount > 0


def write(connection: Connection, name: str, now: float) -> None:
    claim(connection, name, now, every=float("-inf"))


def read(connection: Connection, name: str) -> float | None:
    last: float | None = connection.scalar(_READ, {"name": name})
    return last
