from tests.support.database import connection, database, queue, settings  # noqa: F401
from tests.support.postgres import cluster, postgres  # noqa: F401
