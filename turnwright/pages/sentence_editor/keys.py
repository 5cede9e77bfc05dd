"""Gives new parts their lasting keys on saving. Bots and old ledgers know a counter by its key."""

import re
from collections.abc import Collection
from itertools import count

from django.utils.text import slugify

from turnwright.pages.sentence_editor.changes import MADE_FOR, NEW_KEY
from turnwright.pages.sentence_editor.drafts import Node

_NAMED = re.compile(r"(?<=@)[a-z0-9_]+")


def keys_in(draft: Node) -> set[str]:
    return {node.values["key"] for node in draft.walk() if "key" in node.values}


def give_lasting_keys(draft: Node, stored: Collection[str], reserved: Collection[str]) -> None:
    """A key that is stored already never changes, which is what keeps a counter's value through an edit."""
    taken, renamed = {*keys_in(draft), *stored, *reserved}, dict[str, str]()
    for node in draft.walk():
        if (key := node.values.get("key", "")).startswith(NEW_KEY) and key not in stored:
            stem = _stem(node.values.get("label") or node.values.get("when", {}).get("kind", "")) or "part"
            renamed[key] = next(each for n in count(1) if (each := f"{stem}_{n}" if n > 1 else stem) not in taken)
            taken.add(renamed[key])
    for node, slot in draft.filled():
        if not isinstance(value := node.values[slot.name], str):
            continue
        if slot.holds == "key" or slot.names in MADE_FOR:
            node.values[slot.name] = renamed.get(value, value)
        elif slot.holds == "formula":
            node.values[slot.name] = _NAMED.sub(lambda named: renamed.get(named[0], named[0]), value)


def _stem(label: object) -> str:
    stem = slugify(str(label).replace("_", " ")).replace("-", "_")[:20].strip("_")
    return stem if stem[:1].isalpha() else ""
