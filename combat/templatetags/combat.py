"""Short forms for the tracker's rows, where twelve creatures must fit."""

from django import template

register = template.Library()

MOST_DOTS = 5


@register.filter
def initials(label: str) -> str:
    words = label.split()
    return "".join(word[0] for word in words).upper() if len(words) > 1 else label


@register.filter
def dots(value: int) -> str:
    return "●" * value if 0 < value <= MOST_DOTS else str(value)
