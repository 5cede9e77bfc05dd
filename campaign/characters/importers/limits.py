"""Opens XML and JSON, and refuses what would take too much memory before building any of it."""

import json
import re
from collections.abc import Iterable
from io import BytesIO
from typing import IO, Any
from xml.etree.ElementTree import Element
from xml.parsers import expat

from defusedxml.ElementTree import fromstring

from campaign.characters.importers.reading import Unreadable

MAX_BYTES = 20 * 1024 * 1024
MAX_ENTRIES = 20_000
MAX_ELEMENTS = 200_000
_MAX_DEPTH = 60
_MAX_JSON_PARTS = 1_500_000
_LONGEST_TAG = 1024 * 1024
_CHUNK = 256 * 1024
_WHOLE = re.compile(r" ?[+-]?[0-9]{1,7} ?")
_NAMES = ("name", "Name")


def check_count(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Unreadable(f"This file has over {MAX_ENTRIES:,} entries. Split it into smaller files.")


def check_xml(stream: IO[bytes], most_elements: int = MAX_ELEMENTS) -> int:
    """One pass that keeps nothing. Returns the number of elements."""
    depth = elements = 0

    def enter(_name: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1 + len(attributes) // 10
        if depth > _MAX_DEPTH:
            raise Unreadable(f"This file's XML is nested over {_MAX_DEPTH} levels deep, which no real export is.")
        if elements > most_elements:
            raise Unreadable("This file holds too many XML elements. Split it into smaller files.")

    def leave(_name: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse_doctype(*_declaration: object) -> None:
        raise Unreadable("This file's XML has a DOCTYPE, which can declare entities. Export it again from its program.")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.StartDoctypeDeclHandler = enter, leave, refuse_doctype
    read = 0
    try:
        while chunk := stream.read(_CHUNK):
            parser.Parse(chunk)
            read += len(chunk)
            if read - parser.CurrentByteIndex > _LONGEST_TAG:
                raise Unreadable("This file has an XML tag over 1 MB long, which no real export has.")
    except expat.ExpatError as error:
        raise Unreadable(
            f"This file's XML is damaged at line {error.lineno}: {expat.ErrorString(error.code)}."
        ) from None
    except (LookupError, ValueError):
        raise Unreadable("This file's XML names an encoding that cannot be read. Save it as UTF-8.") from None
    try:
        parser.Parse(b"", True)
    except expat.ExpatError:
        raise Unreadable("This file is cut off: its XML stops part-way. Export or download it again.") from None
    return elements


def parse_xml(data: bytes) -> Element:
    check_xml(BytesIO(data))
    try:
        return fromstring(data)
    except SyntaxError as error:
        raise Unreadable(f"This file's XML is damaged: {error}.") from None


def _whole_if_it_is(digits: str) -> float:
    value = float(digits)
    return int(value) if value.is_integer() else value


def _plain(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs write a null for what is absent, and a number as text, in any field."""
    return {
        key: int(value) if isinstance(value, str) and key not in _NAMES and _WHOLE.fullmatch(value) else value
        for key, value in pairs
        if value is not None
    }


def check_json(texts: Iterable[str]) -> None:
    if sum(text.count(mark) for text in texts for mark in ",[{") > _MAX_JSON_PARTS:
        raise Unreadable("This file holds too many JSON values. Split it into smaller files.")


def parse_json(text: str) -> Any:
    check_json([text])
    try:
        return json.loads(text, strict=False, parse_float=_whole_if_it_is, object_pairs_hook=_plain)
    except RecursionError:
        raise Unreadable("This file's JSON is nested too deeply to be a real export.") from None
    except json.JSONDecodeError as error:
        at_the_end = len(text.rstrip()) - error.pos < 6 and not text.rstrip().endswith(("}", "]"))
        if error.msg.startswith("Unterminated") or at_the_end or error.pos >= len(text.rstrip()):
            raise Unreadable("This file is cut off: its JSON stops part-way. Export or download it again.") from None
        raise Unreadable(f"This file's JSON is damaged at line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise Unreadable("This file's JSON holds a number that is too long to read.") from None
