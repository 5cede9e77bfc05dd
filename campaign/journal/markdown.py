"""Markdown with `[[links]]`, turned into HTML that is safe to show."""

import re
from collections.abc import Callable
from copy import deepcopy

import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.folding import fold

MAX_TITLE = 120
EXCERPT = 160
MAX_EXCERPT_SOURCE = 600
LINK = re.compile(rf"\[\[(?P<title>[^\[\]|\n]{{1,{MAX_TITLE}}})(?P<label>\|[^\[\]\n]{{1,{MAX_TITLE}}})?\]\]")

# Given a title and the words to show, the HTML of the link.
Linker = Callable[[str, str], SafeString]


def _read_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if not found or not found["title"].strip():
        return False
    if not silent:
        token = state.push("journal_link", "", 0)
        token.meta = {"title": found["title"].strip()}
        token.content = (found["label"] or "")[1:].strip() or token.meta["title"]
    state.pos = found.end()
    return True


# Pictures are uploaded instead: an image from another host would tell that host who is reading.
_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
_parser.inline.ruler.before("link", "journal_link", _read_link)


def _links(tokens: list[Token]) -> list[Token]:
    return [child for token in tokens for child in token.children or [] if child.type == "journal_link"]


def linked_titles(text: str) -> set[str]:
    """The folded titles that the text links to."""
    return {fold(link.meta["title"]) for link in _links(_parser.parse(text))}


def excerpt(text: str, words: str = "") -> str:
    """In plain words, the first line that has one of the words, or else the opening."""
    wanted = fold(words).split()
    found = next((line for line in text.splitlines() if any(word in fold(line) for word in wanted)), text)
    pieces = (child for token in _parser.parse(found[:MAX_EXCERPT_SOURCE]) for child in [*(token.children or []), None])
    plain = "".join(" " if piece is None or piece.type == "softbreak" else piece.content for piece in pieces)
    return Truncator(" ".join(plain.split())).chars(EXCERPT)


def retitle_links(text: str, old: str, new: str) -> str:
    return LINK.sub(
        lambda link: f"[[{new}{link['label'] or ''}]]" if fold(link["title"]) == fold(old) else link[0], text
    )


def render(text: str, linker: Linker | None = None, *, breaks: bool = True) -> SafeString:
    """Without a linker, a `[[link]]` is plain words. Without `breaks`, a paragraph's lines run on."""
    tokens = _parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close") and token.tag == "h1":
            token.tag = "h2"  # The page has its own title.
    for link in _links(tokens):
        link.type = "html_inline"
        link.content = linker(link.meta["title"], link.content) if linker else escape(link.content)
    options = deepcopy(_parser.options)
    options.breaks = breaks
    html = _parser.renderer.render(tokens, options, {})
    return mark_safe(nh3.clean(html, attributes={"a": {"href", "class", "title"}, "ol": {"start"}}))
