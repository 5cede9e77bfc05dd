"""Queries that run for every command. Django takes five times as long to write their SQL as the database to run it."""

from collections.abc import Callable, Collection
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Expression, Model, QuerySet

M = TypeVar("M", bound=Model)


class _Argument(Expression):
    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared(Generic[M]):
    """`query` is called only once, with stand-ins for its arguments, which must be text or whole numbers."""

    def __init__(self, query: Callable[..., QuerySet[M, Any]], arguments: int | None = None) -> None:
        self._query, self._arguments = query, arguments or len(signature(query).parameters)

    def rows(self, *arguments: Any) -> list[tuple[Any, ...]]:
        """For a `values_list` of text and whole numbers, which every database gives in the same form."""
        _, sql, parameters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [arguments[p.place] if isinstance(p, _Argument) else p for p in parameters])
            return list(cursor.fetchall())

    def objects(self, *arguments: Any) -> list[M]:
        return self._instances(self.rows(*arguments))

    def first(self, *arguments: Any) -> M | None:
        return next(iter(self.objects(*arguments)), None)

    @cached_property
    def _compiled(self) -> tuple[Any, str, tuple[Any, ...]]:
        rows = self._query(*map(_Argument, range(self._arguments)))
        compiler = rows.query.get_compiler(rows.db)
        return compiler, *compiler.as_sql()

    @cached_property
    def _instances(self) -> Callable[[list[tuple[Any, ...]]], list[M]]:
        """What a queryset does with its rows. `select_related` may name its model's own required foreign keys."""
        compiler = self._compiled[0]
        columns = [column for column, _, _ in compiler.select]
        converters = compiler.get_converters(columns)

        def maker(table: dict[str, Any]) -> Callable[[list[Any]], Any]:
            names, own = [columns[place].target.attname for place in table["select_fields"]], table["select_fields"]
            return lambda row: table["model"].from_db(compiler.using, names, row[own[0] : own[-1] + 1])

        make = maker(compiler.klass_info)
        related = [(each["field"], maker(each)) for each in compiler.klass_info.get("related_klass_infos", [])]

        def instance(row: list[Any]) -> M:
            made: M = make(row)
            for key, make_related in related:
                key.set_cached_value(made, make_related(row))
            return made

        return lambda rows: [instance(row) for row in compiler.apply_converters(rows, converters)]


class PreparedAmong(Generic[M]):
    """For a query whose one argument is a list for `__in`. Lists are padded, so that a few statements serve all."""

    def __init__(self, query: Callable[[tuple[Any, ...]], QuerySet[M, Any]]) -> None:
        self._of_size = cache(lambda size: Prepared(lambda *values: query(values), size))

    def rows(self, values: Collection[Any]) -> list[tuple[Any, ...]]:
        padded = _padded(values)
        return self._of_size(len(padded)).rows(*padded) if values else []

    def objects(self, values: Collection[Any]) -> list[M]:
        padded = _padded(values)
        return self._of_size(len(padded)).objects(*padded) if values else []


def _padded(values: Collection[Any]) -> list[Any]:
    return [*values, *[None] * ((1 << (len(values) - 1).bit_length()) - len(values))]
