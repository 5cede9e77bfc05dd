"""Form fields that say how to read them: `number:points`, `list:targets`, `text:shares.ID`."""

import json
import re
from typing import Any

from django.http import QueryDict

from rules import Malformed

Body = dict[str, Any]

MAX_PATH = 5
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


def whole_number(typed: str, label: str) -> int:
    text = "".join(typed.replace("−", "-").replace("–", "-").split())
    if not _WHOLE_NUMBER.fullmatch(text):
        raise Malformed(f"{label}: “{typed.strip()[:40]}” is not a whole number.")
    return int(text)


def known_fields(text: str) -> Body:
    """The part of a command that the page already knew."""
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Malformed("That button is out of date. Load the page again.")
    return body


def fill_in(body: Body, form: QueryDict) -> None:
    """A field that was left empty is left out, so that the command's own default stands."""
    for name, values in form.lists():
        kind, _, path = name.partition(":")
        typed = [value.strip() for value in map(str, values) if value.strip()]
        if not path or not (typed or kind == "list"):
            continue
        match kind:
            case "number":
                put(body, path, whole_number(typed[-1], path.rpartition(".")[2].replace("_", " ").capitalize()))
            case "check":
                put(body, path, typed[-1] == "on")
            case "list":
                put(body, path, typed)
            case "text":
                put(body, path, typed[-1])


def put(body: Body, path: str, value: object) -> None:
    *parents, name = path.split(".", MAX_PATH)
    for parent in parents:
        if not isinstance(body.get(parent), dict):
            body[parent] = {}
        body = body[parent]
    body[name] = value
