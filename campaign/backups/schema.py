"""The database as its applied migrations describe it, which may be older than today's models."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

MigrationKey = tuple[str, str]


def applied_migrations() -> list[MigrationKey]:
    return sorted(MigrationLoader(connection).applied_migrations)


def unknown_among(migrations: Iterable[MigrationKey]) -> set[MigrationKey]:
    """The migrations that only a later release has."""
    return set(migrations) - set(MigrationLoader(None).graph.nodes)


def models_after(migrations: list[MigrationKey]) -> list[type[Model]]:
    apps = MigrationLoader(None).project_state(migrations).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
