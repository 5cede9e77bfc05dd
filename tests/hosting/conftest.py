import os

import pytest

from tests.postgres import INITDB, Cluster, drop_database, new_database


@pytest.fixture(scope="module")
def postgres_server():
    """The one that the tests are running on, or else a throw-away one."""
    if os.environ.get("DATABASE_URL"):
        yield os.environ["DATABASE_URL"]
        return
    if not INITDB:
        pytest.skip("PostgreSQL is not installed.")
    with Cluster() as cluster:
        yield cluster.url


@pytest.fixture
def empty_postgres(postgres_server):
    yield (url := new_database(postgres_server))
    drop_database(url, postgres_server)
