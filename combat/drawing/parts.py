"""Turns a macro's HTML into parts.

`<part><li id="…">…</li></part>` marks one element with an id, which a stream sends only when it has changed.
"""

import re
from typing import Any

from markupsafe import Markup

from campaign.play.live.parts import Part
from combat.drawing.environment import environment

# Escaped text cannot hold one of these marks.
_MARK = re.compile(rb"<(/part|part[ \d]*)>")
_ELEMENT = re.compile(rb'<(\w+)[^>]*? (id="[^"]+")')


class Parts(list[Part]):
    """Placed one after another."""


def draw(macro: str, **arguments: Any) -> Part:
    """`macro` is `file.name`. An argument may be a `Part` or `Parts`, which the macro places with `{{ }}`."""
    given: list[Part] = []
    for name, value in arguments.items():
        if isinstance(value, Part):
            arguments[name] = _marks([value], given)
        elif isinstance(value, Parts):
            arguments[name] = _marks(value, given)
    file, _, name = macro.partition(".")
    html = getattr(environment.get_template(f"{file}.jinja").module, name)(**arguments)
    return _parse(str.encode(html).strip(), given)


def _marks(parts: list[Part], given: list[Part]) -> Markup:
    given += parts
    return Markup("".join([f"<part {number}>" for number in range(len(given) - len(parts), len(given))]))


def _parse(html: bytes, given: list[Part]) -> Part:
    first, *rest = _MARK.split(html)
    open_parts: list[list[bytes | Part]] = [[first] if first else []]
    for mark, text in zip(rest[::2], rest[1::2], strict=True):
        if mark == b"part":
            open_parts.append([])
        else:
            part = _element(open_parts.pop()) if mark == b"/part" else given[int(mark[5:])]
            open_parts[-1].append(part)
        if text:
            open_parts[-1].append(text)
    (pieces,) = open_parts
    return pieces[0] if len(pieces) == 1 and isinstance(pieces[0], Part) else Part(pieces)


def _element(pieces: list[bytes | Part]) -> Part:
    start = isinstance(pieces[0], bytes) and _ELEMENT.match(pieces[0])
    assert start, "A part must begin with an element that has an id."
    return Part(pieces, b"<%b %b data-unchanged></%b>" % (start[1], start[2], start[1]))
