"""Boards are drawn after every command, for every screen. They use Jinja, which is several times as quick."""

import re
from functools import cache, lru_cache

from django.conf import settings
from django.template.defaultfilters import capfirst, linebreaksbr
from django.template.loader import render_to_string
from django.urls import reverse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension

from campaign.templatetags.icons import icon
from campaign.templatetags.portraits import portrait
from combat.drawing import filters


class _WithoutIndents(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n\s+", "\n", source)


@lru_cache(maxsize=4096)
def _url(name: str, *keys: str) -> str:
    return reverse(name, args=keys)


environment = Environment(
    loader=FileSystemLoader(settings.ASSETS_DIR / "templates/combat/board"),
    autoescape=True,
    auto_reload=settings.DEBUG,
    undefined=StrictUndefined,
    extensions=[_WithoutIndents],
)
environment.globals.update(
    icon=cache(icon), portrait=portrait, url=_url, django_template=render_to_string, cached=lru_cache(4096)
)
environment.filters.update(
    capfirst=capfirst,
    linebreaksbr=linebreaksbr,
    effect_tags=filters.effect_tags,
    row_pips=filters.row_pips,
    stem_and_number=filters.stem_and_number,
    with_until=filters.with_until,
)
