from django import template
from django.utils.html import format_html

register = template.Library()

# Strokes on a 24 by 24 grid.
PATHS = {
    "d20": "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 7l4 9-4 1M21 7l-4 9 4 1M7 16l5 6 5-6M3 7h18",
    "sword": "M20 4h-4L7 13l4 4 9-9zM5 11l8 8M9 15l-5 5",
    "shield": "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
    "heart": "M12 20C5 15 3 12 3 9a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 3-2 6-9 11z",
    "drop": "M12 3c4 5 6 8 6 11a6 6 0 0 1-12 0c0-3 2-6 6-11z",
    "star": "M12 3l2.7 6 6.3.6-4.8 4.4 1.4 6.5-5.6-3.3-5.6 3.3 1.4-6.5L3 9.6 9.3 9z",
    "hidden": "M3 12c4-8 14-8 18 0-4 8-14 8-18 0zM4 20L20 4",
    "eye": "M3 12c4-8 14-8 18 0-4 8-14 8-18 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
    "back": "M15 5l-7 7 7 7",
    "sun": "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "next": "M5 5l9 7-9 7zM18 5v14",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M4 13l5 5L20 7",
    "search": "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L21 21",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "book": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
    "log": "M4 6h1M9 6h11M4 12h1M9 12h11M4 18h1M9 18h11",
    "moon": "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
    "download": "M12 4v11M7 11l5 5 5-5M4 20h16",
    "sliders": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "lock": "M6 11h12v9H6zM8 11V8a4 4 0 0 1 8 0v3",
}


@register.simple_tag
def icon(name: str) -> str:
    """Decoration only: the text beside it carries the meaning."""
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', PATHS[name])
