"""A 5etools creature may be a `_copy` of another, with edits."""

from typing import Any

from campaign.characters.importers.building import Fields
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.values import keyword

_DEEPEST = 10
_MOST_PARTS = 400
_CHANGE_ONLY_WORDS = ("replaceTxt", "replaceName", "addSenses", "appendStr")


def resolved(records: list[Fields], reading: ImportResult) -> list[Fields]:
    by_name = {_identity(record): record for record in records}
    found = []
    for record in records:
        with reading.entry(str(record.get("name"))):
            found.append(_whole(record, by_name, reading, _DEEPEST))
    return found


def _identity(record: Fields) -> tuple[str, str]:
    return keyword(record.get("name")), keyword(record.get("source"))


def _whole(record: Fields, by_name: dict[tuple[str, str], Fields], reading: ImportResult, depth: int) -> Fields:
    if not (copy := record.get("_copy")):
        return record
    if _identity(copy) not in by_name or not depth:
        raise Unreadable(f"it is a copy of {copy.get('name')} ({copy.get('source')}). Zip this file with that book’s.")
    whole = _whole(by_name[_identity(copy)], by_name, reading, depth - 1) | record
    unread = [f"the template {each.get('name')}" for each in copy.get("_templates", [])]
    for part, edits in copy.get("_mod", {}).items():
        for edit in _listed(edits)[:_MOST_PARTS]:
            if edit == "remove":
                whole.pop(part, None)
            elif (items := _edited(_listed(whole.get(part, [])), edit)) is not None:
                whole[part] = items[:_MOST_PARTS]
            elif edit["mode"] not in _CHANGE_ONLY_WORDS or any(map(str.isdigit, str(edit.get("with")))):
                unread.append(f"the edit {edit['mode']}")
    reading.not_applied(record["name"], unread)
    return whole


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _name(item: Any) -> Any:
    return item.get("name") if isinstance(item, dict) else item


def _edited(items: list[Any], edit: Fields) -> list[Any] | None:
    """None for an edit that is not one of a list."""
    new, names = _listed(edit.get("items", [])), list(map(_name, items))
    match edit["mode"]:
        case "replaceArr" | "replaceOrAppendArr" if edit["replace"] in names:
            place = names.index(edit["replace"])
            return [*items[:place], *new, *items[place + 1 :]]
        case "appendArr" | "replaceOrAppendArr" | "insertArr":
            return [*items, *new]
        case "appendIfNotExistsArr":
            return [*items, *(each for each in new if each not in items)]
        case "prependArr":
            return [*new, *items]
        case "removeArr":
            return [each for each in items if _name(each) not in _listed(edit.get("names", new))]
    return None
