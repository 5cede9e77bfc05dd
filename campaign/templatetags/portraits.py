import re
from functools import lru_cache
from zlib import crc32

from django import template
from django.utils.html import format_html

register = template.Library()

HUES = 12
"""As many as base.css has."""


@register.simple_tag(name="portrait")
@lru_cache(maxsize=2048)
def portrait(name: str, address: str = "") -> str:
    """Without an address, a monogram. Decoration only: the name stands beside it."""
    words = re.findall(r"[^\W_][\w'’]*", name) or ["?"]
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() else ""
    capitals = [word for word in words if not word[0].islower()] or words
    initials = "".join(word[0] for word in capitals[:2]).upper()
    return format_html(
        '<span class="portrait" data-hue="{}" data-monogram="{}" aria-hidden="true">{}</span>',
        crc32(" ".join(words).encode()) % HUES,
        initials[0] + number[-2:] if number else initials,
        format_html('<img src="{}" alt="" loading="lazy" draggable="false">', address) if address else "",
    )
