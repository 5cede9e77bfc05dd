"""Draws each part of a board once, for as long as what it is drawn from stays the same."""

import pickle
import re
from collections import deque
from collections.abc import Callable, Hashable
from hashlib import blake2b
from typing import Any
from weakref import WeakValueDictionary

from django.template import Context, Engine
from django.utils.safestring import SafeString

from campaign.play.live.parts import Part

EASEL = "easel"
MOST_SPARE = 1000

_INDENT = re.compile(r"\n\s+")
_ELEMENT = re.compile(r'<(\w+)[^>]*? (id="[^"]+")')
# Escaped text cannot hold one of these.
_PLACE = re.compile(r"<part (\w+)>")

# A part lasts while an open stream shows it. The spare ones are kept for when a screen changes back.
_drawn: WeakValueDictionary[Hashable, Part] = WeakValueDictionary()
_spare: deque[Part] = deque(maxlen=MOST_SPARE)


def draw(campaign_id: str, template: str, **context: Any) -> Part:
    """A value may be a part or a list of parts, which the template places with `{{ }}`."""
    easel = Easel(campaign_id)
    placed = {name: easel.place_any(value) for name, value in context.items()}
    values = Context({**placed, "campaign_id": campaign_id, EASEL: easel}, use_l10n=False)
    return easel.part(Engine.get_default().get_template(template).render(values), is_element=False)


class Easel:
    """For one drawing, during which nothing that it is drawn from may change."""

    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        self._placed: dict[str, Part] = {}
        self._fingerprints: dict[int, tuple[object, bytes]] = {}

    def part(self, html: str, is_element: bool = True) -> Part:
        pieces = _PLACE.split(html := _INDENT.sub("\n", html).strip())
        if len(pieces) == 3 and not pieces[0] and not pieces[2]:
            return self._placed[pieces[1]]
        start = _ELEMENT.match(html) if is_element else None
        stub = f"<{start[1]} {start[2]} data-unchanged></{start[1]}>" if start else ""
        return Part([self._placed[each] if n % 2 else each.encode() for n, each in enumerate(pieces)], stub.encode())

    def kept(self, source: Hashable, values: dict[str, Any], render: Callable[[], str]) -> Part:
        """`render` must use these values alone, so that a kept part can be neither stale nor someone else's."""
        key = (self._campaign_id, source, *map(self.fingerprint, values.values()))
        if (part := _drawn.get(key)) is None:
            part = _drawn[key] = self.part(render())
            _spare.append(part)
        return part

    def place(self, part: Part) -> SafeString:
        """What stands for the part in a template."""
        self._placed[name := part.digest.hex()] = part
        return SafeString(f"<part {name}>")

    def place_any(self, value: object) -> object:
        if isinstance(value, list) and value and isinstance(value[0], Part):
            return SafeString("".join(map(self.place, value)))
        if value == []:
            return ""
        return self.place(value) if isinstance(value, Part) else value

    def fingerprint(self, value: object) -> Hashable:
        """Equal only for equal values. Nothing is ever unpickled: it is just the quickest way through all of one."""
        if value is None or isinstance(value, str | int):
            return type(value), value
        if isinstance(value, list):
            return tuple(map(self.fingerprint, value))
        if id(value) not in self._fingerprints:
            self._fingerprints[id(value)] = value, blake2b(pickle.dumps(value), digest_size=16).digest()
        return self._fingerprints[id(value)][1]
