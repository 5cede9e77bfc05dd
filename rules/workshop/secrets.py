"""Which parts of a document players may not read: whatever would tell them about a counter that only the GM sees."""

import json
import re

from rules.block import Mechanic
from rules.fields import Model
from rules.mechanics.kinds.counters import Counter
from rules.workshop import parts
from rules.workshop.document import Path, RuleDocument
from rules.workshop.values import reference
from rules.workshop.vocabulary import VALUE_FIELDS


def secret_paths(document: RuleDocument) -> set[Path]:
    """An option or table is secret if only secret parts use it, and a trigger or GM's button if its outcomes are."""
    hidden = {counter.key for counter in document.counters if counter.seen == "gm"}
    everything = dict(document.parts())
    secret = {path for path, part in everything.items() if _is_for_the_gm(part, hidden)}
    while True:
        more = {path for path in everything if path[:-2] in secret}
        for path, part in everything.items():
            if isinstance(part, parts.Trigger) or (isinstance(part, parts.Button) and part.pressed_by == "gm"):
                relied_on = [(*path, "outcomes", index) for index in range(len(part.outcomes))]
            elif isinstance(part, parts.Option | parts.RollTable):
                relied_on = [place for place, user in everything.items() if _uses(user, part)]
            else:
                continue
            if relied_on and secret.issuperset(relied_on):
                more.add(path)
        if more <= secret:
            return secret
        secret |= more


def is_secret(mechanic: Mechanic, among: list[Mechanic]) -> bool:
    """Whether it names a counter that only the GM sees, or prompts the GM."""
    hidden = [each.key for each in among if isinstance(each, Counter) and each.seen == "gm"]
    written = json.dumps(mechanic.stored())
    return '"asked": "gm"' in written or any(re.search(rf'["@]{key}\b', written) for key in hidden)


def _numbers_named(part: Model) -> set[str]:
    return {named[1] for name, value in part if name in VALUE_FIELDS and (named := reference(value))}


def _uses(user: Model, part: parts.Option | parts.RollTable) -> bool:
    if isinstance(part, parts.Option):
        return part.key in _numbers_named(user)
    return getattr(user, "table", None) == part.key


def _is_for_the_gm(part: Model, hidden: set[str]) -> bool:
    match part:
        case parts.Counter():
            return part.seen == "gm"
        case parts.Ask(asked="gm"):
            return True
    return bool(hidden & {getattr(part, "counter", None), *_numbers_named(part)})
