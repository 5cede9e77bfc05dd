"""The JSON Patch that takes a table back one command.

`jsonpatch.make_patch` is not used: its search for moved values is slow on a big fight, and it mistakes a key made of
digits, as a creature's id can be, for a position in a list.
"""

from collections.abc import Iterator
from typing import Any

import jsonpatch

from rules.state import Document

Patch = list[dict[str, Any]]


def reverse_patch(before: Document, after: Document) -> Patch:
    return list(_changes(after, before, ""))


def revert(document: Document, patch: Patch) -> None:
    jsonpatch.apply_patch(document, patch, in_place=True)


def _changes(now: Any, then: Any, path: str) -> Iterator[dict[str, Any]]:
    if isinstance(now, dict) and isinstance(then, dict):
        for key in sorted(now.keys() | then.keys()):
            place = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
            if key not in then:
                yield {"op": "remove", "path": place}
            elif key in now and now[key] == then[key]:
                continue
            elif isinstance(then[key], dict | list) and type(now.get(key)) is type(then[key]):
                yield from _changes(now[key], then[key], place)
            else:
                yield {"op": "add", "path": place, "value": then[key]}
    elif isinstance(now, list) and isinstance(then, list):
        yield from _list_changes(now, then, path)
    else:
        yield {"op": "replace", "path": path, "value": then}


def _list_changes(now: list[Any], then: list[Any], path: str) -> Iterator[dict[str, Any]]:
    shared, tail = min(len(now), len(then)), 0
    while tail < shared and now[-1 - tail] == then[-1 - tail]:
        tail += 1
    paired = shared - tail
    for index in range(paired):
        if now[index] != then[index]:
            yield from _changes(now[index], then[index], f"{path}/{index}")
    for _ in range(paired, len(now) - tail):
        yield {"op": "remove", "path": f"{path}/{paired}"}
    for index in range(paired, len(then) - tail):
        yield {"op": "add", "path": f"{path}/{index}", "value": then[index]}
