"""Copied text as plain lines. What its Markdown said about a line is kept beside it."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from campaign.characters.importers.reading import Unreadable
from campaign.characters.importers.values import mended_dice, without_markup

SIZES = "Tiny|Small|Medium|Large|Huge|Gargantuan"
SMALL_WORDS = "of|the|and|a|an|in|to|from|with|on|or|for|at|by|into|as|&"
TITLE_WORD = r"[A-ZÀ-Þ][\w'’/-]{0,30}"
TITLE = rf"{TITLE_WORD}(?:,? (?:(?:{SMALL_WORDS}) ){{0,3}}{TITLE_WORD}){{0,7}}"

_LONGEST_LINE = 5000
_ODD = str.maketrans(dict.fromkeys("‐‑‒–−", "-") | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "") | {"⁄": "/"})
_LAYOUT = re.compile(r"^[\W_]*$|^\\\w+$|^\{\{[\w,:=\"' -]*$|^```\w*$|^https?://\S+$")
# The “+ 3)” of dice that were broken over two lines is no bullet.
_BULLET = re.compile(r"[-*+] +(?!\d+(?:\)|,| |$))")
_BOLD = re.compile(r"(?:\*{2,3}|_{2,3}|<b>|<strong>)[*_]?([^*_<]{1,120})(?:[*_]{2}|</)")
_LONE_LABEL = re.compile(
    r"(?i)(?:armou?r class|ac|hit points|hp|speed|initiative|perception|challenge(?: rating)?|cr|saving throws|"
    r"fort(?:itude)?|ref(?:lex)?|will|skills) ?:?"
)
_VALUE = re.compile(r"[+-]?\d|[A-Za-z ]{1,20} [+-] ?\d+(?:,|$)")
# A spreadsheet puts quotation marks around a cell of several lines.
_CELL = re.compile(r'\s*"((?:[^"]|"")*+)"\s*')
_KEEPS_HYPHEN = re.compile(r"(?i)(?:\d|\b(?:non|off|half|self|flat|low|at|one|two|three|free|anti))-$")


@dataclass(frozen=True)
class Line:
    text: str
    bold: str = ""
    """The bold words that it opens with."""
    is_heading: bool = False
    after_gap: bool = False
    after_box: bool = False
    """The frame or quotation that held the lines before it has ended."""
    is_item: bool = False


def lines_of(text: str) -> list[Line]:
    text = cell[1].replace('""', '"') if (cell := _CELL.fullmatch(text)) else text
    text = unicodedata.normalize("NFKC", html.unescape(text)).translate(_ODD)
    text = re.sub(r"(?<![^\W\d])—(?=\d)", "-", text)
    text = re.sub(r"-\xad-?", "-", re.sub(r"(?<=\w)\xad(?=\r?\n)", "-", text)).replace("\xad", "")
    text = "".join(part.partition("-->")[2] if place else part for place, part in enumerate(text.split("<!--")))
    lines, gap, closed, was_quoted = [], False, False, False
    for raw in re.sub(r"(?i)<br ?/?>[ \t]*\r?\n?|\\(?=\r?\n)", "\n", text).splitlines():
        raw = raw.strip()[:_LONGEST_LINE]
        quoted, body = raw.startswith(">"), raw.lstrip("> \t")
        bullet = _BULLET.match(body)
        body = body[bullet.end() :] if bullet else body
        closed |= raw.startswith(("}}", "```")) or (was_quoted and gap and bool(raw) and not quoted)
        was_quoted = quoted if raw else was_quoted
        plain = re.sub(r"!?\[([^\[\]]{0,200})\]\([^()]{0,300}\)", r"\1", body.lstrip("#"))
        plain = without_markup(re.sub(r"::|`" + (r"|\|" if plain.count("|") > 2 else ""), " ", plain))
        if _LAYOUT.match(plain):
            gap = True
            continue
        bold = _BOLD.search(body[:130].lstrip("‡†↗⤢∢⋇ \t"))
        opening = without_markup(bold[1]) if bold and not bold.start() else ""
        lines.append(Line(mended_dice(plain), opening, body.startswith("#"), gap, closed, bool(bullet)))
        gap = closed = False
    return _without_page_numbers(_with_values_beside_labels(lines))


def _with_values_beside_labels(lines: list[Line]) -> list[Line]:
    """Web pages give “Armor Class” one line, and “15” the next."""
    joined: list[Line] = []
    for line in lines:
        label = joined[-1].text if joined else ""
        if label[:1].isupper() and _LONE_LABEL.fullmatch(label) and _VALUE.match(line.text):
            joined[-1] = replace(joined[-1], text=f"{label} {line.text}")
        else:
            joined.append(line)
    return joined


def _without_page_numbers(lines: list[Line]) -> list[Line]:
    """A number alone is a page's if no sentence is waiting for it. Ability scores also stand alone."""

    def is_page_number(place: int) -> bool:
        above = lines[place - 1].text
        ends_text = place == len(lines) - 1 and re.search(r"\b[a-z]{4,}$", above[-30:])
        return lines[place].text.isdecimal() and bool(ends_sentence(above) or ends_text)

    return [line for place, line in enumerate(lines) if not (place and is_page_number(place))]


def first(form: re.Pattern[str], lines: list[Line]) -> tuple[int, re.Match[str]]:
    """The first line of that form, and its place."""
    for place, line in enumerate(lines):
        if found := form.match(line.text):
            return place, found
    raise Unreadable("it breaks off, or runs into the next stat block.")


def run_on(before: str, after: str) -> str:
    """Two lines of one paragraph. A word that was broken between them is made whole."""
    if not re.search(r"\w-$", before[-2:]):
        return f"{before} {after}".strip()
    broken = after[:1].islower() and not _KEEPS_HYPHEN.search(before[-10:])
    return (before[:-1] if broken else before) + after


def paragraph(lines: Iterable[Line], own_line: re.Pattern[str]) -> str:
    """A break stays before a list item, before `own_line`, and where a gap follows a full stop."""
    text = ""
    for line in lines:
        breaks = text and (line.is_item or own_line.match(line.text) or (line.after_gap and ends_sentence(text)))
        text = f"{text}\n{line.text}" if breaks else run_on(text, line.text)
    return text


def ends_sentence(text: str) -> bool:
    return bool(re.search(r"(?<!\bft)(?<!\bvs)[.!?][)”\"]?$", text[-12:]))


def proper_name(name: str) -> str:
    """A name in capitals becomes title case."""
    if not name.isupper():
        return name
    words = re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), name.lower())
    return re.sub(rf"(?i)(?<= )(?:{SMALL_WORDS})(?= )", lambda word: word[0].lower(), words)


def labelled(text: str, labels: Mapping[str, str]) -> dict[str, str]:
    """What follows each label, by its key. In mid-line a label must have its capitals, if the text has any."""
    names = "|".join(f"(?P<{key}>(?im:^(?:{label}))|{label})" for key, label in labels.items())
    flags = re.IGNORECASE if text.islower() or text.isupper() else re.NOFLAG
    found = list(re.finditer(rf"(?<![\w(])(?:{names})\b ?:?", text, flags))
    values: dict[str, str] = {}
    for label, following in zip(found, [*found[1:], None], strict=False):
        value = text[label.end() : following.start() if following else None]
        whole = ""
        for part in value.splitlines():
            whole = run_on(whole, part.strip())
        values.setdefault(str(label.lastgroup), whole.strip(" ;,|"))
    return values
