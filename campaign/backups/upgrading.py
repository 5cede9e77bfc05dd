from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

from campaign.backups.backup import write_backup
from campaign.backups.schema import applied_migrations, unknown_among

MIGRATION_LOCK = 0x7475726E


def snapshot_before(plan: list[tuple[Migration, bool]], **signal: object) -> None:
    """Receives `pre_migrate`, so a `migrate` run by hand takes a snapshot too."""
    if plan and applied_migrations():
        snapshot = _snapshot_path(plan)
        snapshot.parent.mkdir(exist_ok=True)
        write_backup(snapshot)


def _snapshot_path(plan: list[tuple[Migration, bool]]) -> Path:
    """Named for the migration, so that starting again and again after a failure never pushes out a good one."""
    return settings.DATA_DIR / "snapshots" / f"before-{plan[0][0]}.zip"


def upgrade() -> None:
    with _one_server_at_a_time():
        if unknown_among(applied := applied_migrations()):
            raise CommandError("This database belongs to a later release of Turnwright. Install that one to use it.")
        executor = MigrationExecutor(connection)
        if not (plan := executor.migration_plan(executor.loader.graph.leaf_nodes())):
            return
        try:
            call_command("migrate", verbosity=0, interactive=False)
        except Exception as error:  # A migration can raise anything, and the host needs the same sentence each time.
            snapshot = _snapshot_path(plan)
            kept = f"; your data as it was is in {snapshot}" if applied and snapshot.exists() else ""
            raise CommandError(
                f"Upgrading the database failed ({one_line(error)}), so nothing started{kept}."
            ) from error


def one_line(error: Exception) -> str:
    return " ".join(str(error).split()) or type(error).__name__


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
