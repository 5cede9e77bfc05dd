from typing import Any

from django import template
from django.utils.safestring import SafeString

from combat.drawing import parts

register = template.Library()


@register.simple_tag
def draw(macro: str, **arguments: Any) -> SafeString:
    """Puts a piece of a board on an ordinary page: `{% draw "offers.offer" button=button %}`."""
    return SafeString(parts.draw(macro, **arguments).text())
