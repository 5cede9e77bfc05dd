"""Draws each part of a board once, for as long as what it is drawn from stays the same."""

import pickle
import re
from collections import deque
from collections.abc import Callable, Hashable
from hashlib import blake2b
from typing import Any
from weakref import WeakValueDictionary

from django.db.models import Model
from django.template.loader import get_template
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


class Easel:
    """For the screens of one table at one revision, during which nothing that they are drawn from may change."""

    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        self._placed: dict[str, Part] = {}
        self._fingerprints: dict[int, tuple[object, bytes]] = {}

    def draw(self, template: str, context: dict[str, Any]) -> Part:
        return self._part(get_template(template).render({**context, EASEL: self}))

    def draw_part(self, template: str, context: dict[str, Any]) -> Part:
        """For a template that is one part and no more."""
        (part,) = (piece for piece in self.draw(template, context).pieces if isinstance(piece, Part))
        return part

    def kept(self, source: Hashable, values: dict[str, Any], render: Callable[[], str]) -> Part:
        """`render` must use these values alone, so that a kept part can be neither stale nor someone else's."""
        key = (self._campaign_id, source, *map(self.fingerprint, values.values()))
        if (part := _drawn.get(key)) is None:
            html = render().strip()
            start = _ELEMENT.match(html)
            part = _drawn[key] = self._part(
                html, f"<{start[1]} {start[2]} data-unchanged></{start[1]}>" if start else ""
            )
            _spare.append(part)
        return part

    def place(self, part: Part) -> SafeString:
        """What stands for the part in a template."""
        self._placed[name := part.digest.hex()] = part
        return SafeString(f"<part {name}>")

    def fingerprint(self, value: object) -> Hashable:
        """Equal only for equal values. Nothing is ever unpickled: it is just the quickest way through all of one."""
        if value is None or isinstance(value, str | int):
            return type(value), value
        if isinstance(value, list):
            return tuple(map(self.fingerprint, value))
        if isinstance(value, Model):
            return type(value), *(getattr(value, field.attname) for field in value._meta.concrete_fields)
        if id(value) not in self._fingerprints:
            self._fingerprints[id(value)] = value, blake2b(pickle.dumps(value), digest_size=16).digest()
        return self._fingerprints[id(value)][1]

    def _part(self, html: str, stub: str = "") -> Part:
        pieces = enumerate(_PLACE.split(_INDENT.sub("\n", html)))
        return Part((self._placed[piece] if number % 2 else piece.encode() for number, piece in pieces), stub.encode())
