"""Keeps out what Safari 16.0, Firefox 115 or Chrome 110 lacks. No browser in CI is that old, so the source is read.

The lists follow MDN's compatibility tables. They leave out what an older browser skips with no harm, such as
`scrollbar-width`, `text-wrap` and `field-sizing`.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

CSS = {
    "a newer colour": r"\b(light-dark|color-mix|contrast-color|color|(ok)?l(ab|ch))\(|\(from\s",
    "a newer function": r"(?<![\w-])(round|mod|rem|abs|sign|pow|sqrt|hypot|if|linear|anchor|calc-size|sibling-\w+)\(",
    "a newer unit": r"\d(r?lh|r?cap|rch|rex)\b",
    "a newer at-rule": r"@(scope|starting-style|property|counter-style|position-try|view-transition)\b",
    "a range query, for min-width or max-width": r"@media[^{]*[<>]",
    "a newer selector": r":(popover-open|user-(in)?valid|open|dir|state|details-content)\b|nth-[a-z-]+\([^)]* of ",
    "nesting": r"&|;[^{};]*\{",
    "a newer layout": r"\b(subgrid|anchor-name|position-(anchor|area)|content-visibility)\b",
    "a property that lacks its -webkit- twin": (
        r"\{(?![^{}]*-webkit-)[^{}]*\b(user-select|backdrop-filter|mask[a-z-]*|hyphens|line-clamp):"
    ),
    "alternative text with no plain content before it": r'\{(?![^{}]*content:[^{}]*content:)[^{}]*content: "" /',
}
JAVASCRIPT = {
    "a newer method": (
        r"\.(groupBy|fromAsync|withResolvers|union|intersection|difference|symmetricDifference|is(Sub|Super)setOf"
        r"|isDisjointFrom|getOrInsert\w*|(is|to)WellFormed|toArray|(to|from)(Base64|Hex))\("
    ),
    "a newer global": (
        r"\b(Promise\.try|RegExp\.escape|AbortSignal\.any|URL\.(canParse|parse)|Intl\.(Segmenter|DurationFormat)"
        r"|Iterator\.|Temporal\.|requestIdleCallback|cookieStore|adoptedStyleSheets)"
    ),
    "an iterator's helper": r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|forEach|flatMap)\(",
    "a newer method of elements": (
        r"\.(checkVisibility|moveBefore|[gs]etHTML\w*|requestClose|showPicker|startViewTransition|\w+Popover)\("
    ),
    "role or aria as a property, for an attribute": r"\.(role|aria[A-Z]\w+)\b",
    "a newer event": r'"(scrollend|beforetoggle)"',
    "a selector that throws": r":(has\(|popover-open|user-(in)?valid|open\b)",
    "a lookbehind": r"\(\?<[=!]",
    "a form's submitter in FormData": r"new FormData\([^(),]+,",
    "an import's attributes": r"^import .* with \{",
}
HTML = {
    "a newer attribute": r"<\w[^<>]*\s(popover\w*|commandfor|closedby|shadowrootmode)[\s=>]",
    "a newer element": r'<search\b|type="importmap"',
}


def code_of(text, suffix):
    text = re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", text, flags=re.DOTALL | re.MULTILINE)
    return re.sub(r'"[^"\n]*"', '""', text) if suffix == ".css" else text


def lists_that_mix_in_has(css):
    """Firefox 115 drops a whole rule for one :has(), and the other selectors of its list go with it."""
    for selectors in re.findall(r"[^{};]+(?=\{)", css):
        plain = selectors.replace(":has(", "HAS(")
        while (flatter := re.sub(r"\(([^()]*)\)", lambda inner: "HAS" if "HAS" in inner[1] else "", plain)) != plain:
            plain = flatter
        if len({"HAS" in selector for selector in plain.split(",")}) > 1:
            yield f"{selectors.strip()} (give :has() a rule of its own)"


def too_new(text, suffix):
    code, features = code_of(text, suffix), {".css": CSS, ".js": JAVASCRIPT}.get(suffix, HTML)
    found = [f"{use[0]} ({what})" for what, sign in features.items() for use in re.finditer(sign, code, re.MULTILINE)]
    return [*found, *lists_that_mix_in_has(code)] if suffix == ".css" else found


@pytest.mark.parametrize("kind", ["static/**/*.css", "static/**/*.js", "templates/**/*.html", "templates/**/*.jinja"])
def test_the_pages_use_nothing_that_the_oldest_browsers_lack(kind):
    files = list(ROOT.glob(kind))
    assert files
    found = [f"{file.relative_to(ROOT)}: {use}" for file in files for use in too_new(file.read_text(), file.suffix)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".css", "a { color: light-dark(#000, #fff); }"),
        (".css", "@media (width < 30rem) { a { top: 0; } }"),
        (".css", "a { top: 0; b { top: 1px; } }"),
        (".css", "a { user-select: none; }"),
        (".css", 'a::before { content: "x" / ""; }'),
        (".css", "a:not(:has(b, i)), p { top: 0; }"),
        (".js", 'bubble.matches(":popover-open");'),
        (".js", "Object.groupBy(rows, side);"),
        (".html", '<ul id="menu" popover>'),
    ],
)
def test_the_check_notices(suffix, text):
    assert len(too_new(text, suffix)) == 1
