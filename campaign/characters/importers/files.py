"""Tells the formats apart by content, and hands each to its reader."""

import re
from collections.abc import Mapping

from campaign.characters.importers.dnd4e import adventure_tools, character_builder
from campaign.characters.importers.games import check_game
from campaign.characters.importers.json_files import read_json
from campaign.characters.importers.limits import MAX_BYTES, parse_xml
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.spreadsheets.cells import rows_of_text, rows_of_workbook
from campaign.characters.importers.spreadsheets.table import Kind, read_table

_XML_FORMATS = {
    "D20Character": ("Character Builder character", character_builder.read),
    "Monster": ("Adventure Tools monster", adventure_tools.read),
}
_NOT_READ = {
    b"%PDF": "This is a PDF, which Turnwright cannot read. Export the sheet as JSON, XML or a spreadsheet.",
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected Office file. Save it as xlsx or CSV.",
    b"\x89PNG": "This is a picture. Export the sheet as JSON, XML or a spreadsheet.",
    b"\xff\xd8\xff": "This is a picture. Export the sheet as JSON, XML or a spreadsheet.",
    b"\x1f\x8b": "This file is compressed. Unpack it first.",
}


def read_file(
    data: bytes, *, system: str | None = None, columns: Mapping[str, str] | None = None, kind: Kind | None = None
) -> ImportResult:
    """`columns` (header to field) and `kind` correct what a spreadsheet was taken to hold.

    A spreadsheet that gives nothing is still returned, with the cause in `skipped`, so that its columns can be matched.
    """
    if len(data) > MAX_BYTES:
        raise Unreadable("This file is over 20 MB. Split it, or export less.")
    for signature, message in _NOT_READ.items():
        if data.startswith(signature):
            raise Unreadable(message)
    if data.startswith(b"PK\x03\x04"):
        return read_table(rows_of_workbook(data), system, columns or {}, kind)
    opening = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if opening.startswith((b"```", b"//", b"/*")):
        raise Unreadable("This file opens with a comment or a code fence. Remove all but the exported text.")
    if re.search(rb"\{\{monster|<!--[^>]{0,200}-->\s*(?:___|>|#)|^<(?:div|style)", opening[:100_000]):
        raise Unreadable("This is Homebrewery or GM Binder text, which Turnwright cannot read.")
    if opening.startswith(b"<"):
        reading = _read_xml(opening, system)
    elif re.match(r"\s*(\{|\[\s*([\[\]{\"\d]|$))", text := _decoded(data)):
        reading = read_json(text, system)
    else:
        return read_table(rows_of_text(text), system, columns or {}, kind)
    if not reading.sheets:
        raise Unreadable(f"Nothing in this {reading.format} file could be read. {reading.skipped[0]}")
    return reading


def _decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("This file is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8” or xlsx).") from None
    if "\0" in text:
        raise Unreadable("This file is not UTF-8 text, nor any other format that Turnwright knows.")
    return text


def _read_xml(data: bytes, system: str | None) -> ImportResult:
    if re.match(rb"(?i)<(!doctype )?html", data):
        raise Unreadable("This is a web page. Download the exported file itself, not the page that shows it.")
    # The Builder writes tags with brackets in their names among the campaign's settings, which are not needed.
    settings = data.find(b"<D20CampaignSetting"), data.rfind(b"</D20CampaignSetting>")
    if 0 < settings[0] < settings[1]:
        data = data[: settings[0]] + data[settings[1] :].removeprefix(b"</D20CampaignSetting>")
    root = parse_xml(data)
    if root.tag not in _XML_FORMATS:
        raise Unreadable("This XML is neither a Character Builder .dnd4e nor an Adventure Tools .monster file.")
    name, read = _XML_FORMATS[root.tag]
    check_game(name, "dnd4e", system)
    reading = ImportResult(name)
    read(root, reading)
    return reading
