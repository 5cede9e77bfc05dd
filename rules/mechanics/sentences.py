"""Any part in words, from the sentence that its class declares."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from rules.block import Part
from rules.core.words import capital, singular
from rules.effect import SimpleEffect
from rules.mechanics import formulas
from rules.mechanics.language import OutcomeBlock

GAP = re.compile(r"\{(\w+)\}")
CLAUSE = re.compile(r"\[(.*?)\]")
_COUNTED = r"\{resource\}|\{counter\}|(?:temporary )?hit points|rounds|minutes|times"
_GAP_AND_NOUN = re.compile(rf"{GAP.pattern}( (?:{_COUNTED}))?")


def template(kind: type[Part]) -> str:
    """Its sentence, with what its whole family shares."""
    return f"[if {{only_if}}, ]{kind.sentence}" if issubclass(kind, OutcomeBlock) else kind.sentence


def in_words(part: Part, labels: Mapping[str, str] | None = None) -> str:
    """`labels` has the names of counters, options and tables, by key."""
    known, fields = labels or {}, type(part).model_fields

    def clause(found: re.Match[str]) -> str:
        gaps = GAP.findall(found[1])
        usual = all(getattr(part, name) == fields[name].get_default(call_default_factory=True) for name in gaps)
        return "" if usual else found[1]

    def filled(name: str) -> str:
        value = getattr(part, name)
        if (own := part.words_for(name)) is not None:
            return own
        if value is not None and is_formula(type(part), name):
            return formulas.in_words(value, lambda key: _words(key, known))
        return _words(value, known)

    def gap(found: re.Match[str]) -> str:
        words = filled(found[1])
        noun = GAP.sub(lambda inner: filled(inner[1]), found[2] or "")
        return words + (singular(noun) if words == "1" else noun)

    return " ".join(_GAP_AND_NOUN.sub(gap, CLAUSE.sub(clause, template(type(part)))).split())


def sentence(part: Part, labels: Mapping[str, str] | None = None) -> str:
    text = in_words(part, labels)
    return f"{capital(text).rstrip('.')}." if text else ""


def is_formula(kind: type[Part], name: str) -> bool:
    field = kind.model_fields[name]
    optional = (getattr(each, "__metadata__", ()) for each in get_args(field.annotation))
    return any(formulas.IsFormula in marks for marks in (field.metadata, *optional))


def _words(value: Any, labels: Mapping[str, str]) -> str:
    match value:
        case Part():
            return in_words(value, labels)
        case SimpleEffect():
            return value.name or " and ".join(filter(None, [value.condition, *value.also])) or "a lesser effect"
        case list():
            first = value[0] if value else None
            joint = "; " if isinstance(first, OutcomeBlock) else " and " if isinstance(first, Part) else ", "
            return joint.join(_words(each, labels) for each in value)
        case dict():
            return ", ".join(f"{key} {amount}" for key, amount in sorted(value.items()))
    return "" if value is None else labels.get(value, str(value).replace("_", " "))
