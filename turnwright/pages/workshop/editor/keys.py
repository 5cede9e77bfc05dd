"""Gives new parts their lasting keys when a rule is saved. Bots and old ledgers know a counter by its key."""

from itertools import count

from django.utils.text import slugify
from pydantic import TypeAdapter, ValidationError

from rules.workshop.document import RuleDocument
from rules.workshop.values import Key, reference
from rules.workshop.vocabulary import PART_NAMES, VALUE_FIELDS
from turnwright.pages.workshop.editor.changes import NEW_KEY
from turnwright.pages.workshop.editor.drafts import walk

_KEY = TypeAdapter(Key)


def with_lasting_keys(document: RuleDocument, stored: RuleDocument | None) -> RuleDocument:
    """A key that is stored already never changes, which is what keeps a counter's value through an edit."""
    body = document.model_dump(mode="json")
    everything = [(section, part) for _, section, part in walk(body)]
    kept = {getattr(part, "key", "") for _, part in stored.parts()} if stored else set()
    taken = {part.get("key") for _, part in everything}
    renamed: dict[str, str] = {}
    for section, part in everything:
        if (key := part.get("key", "")).startswith(NEW_KEY) and key not in kept | renamed.keys():
            stem = _stem(part.get("label") or part["event"]) or PART_NAMES[section]
            renamed[key] = next(each for n in count(1) if (each := f"{stem}_{n}" if n > 1 else stem) not in taken)
            taken.add(renamed[key])
    for _, part in everything:
        for name, value in part.items():
            if name in ("key", "counter", "table"):
                part[name] = renamed.get(value, value)
            elif name in VALUE_FIELDS and (named := reference(value)):
                part[name] = f"{'-' * (named[0] < 0)}@{renamed.get(named[1], named[1])}"
    return RuleDocument.model_validate(body)


def _stem(label: str) -> str:
    try:
        return _KEY.validate_python(slugify(label.replace("_", " ")).replace("-", "_")[:20].strip("_"))
    except ValidationError:
        return ""
