"""Queries that run for every command. Django takes five times as long to write their SQL as the database to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

_CAMPAIGN = "<campaign>"


class Prepared(Generic[M]):
    """`query` is given a campaign's id and may depend on nothing else, because it is called only once."""

    def __init__(self, query: Callable[[str], QuerySet[M, Any]]) -> None:
        self._query = query

    def rows(self, campaign_id: str) -> list[tuple[Any, ...]]:
        """For a `values_list` of text and whole numbers, which every database gives in the same form."""
        with connection.cursor() as cursor:
            cursor.execute(*self._statement(campaign_id))
            return list(cursor.fetchall())

    def objects(self, campaign_id: str) -> list[M]:
        return list(self._compiled[0]._default_manager.raw(*self._statement(campaign_id)))

    def _statement(self, campaign_id: str) -> tuple[str, list[Any]]:
        _, sql, parameters = self._compiled
        return sql, [campaign_id if each == _CAMPAIGN else each for each in parameters]

    @cached_property
    def _compiled(self) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = self._query(_CAMPAIGN)
        return rows.model, *rows.query.sql_with_params()
