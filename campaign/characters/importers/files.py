"""Tells the formats apart by content, and hands each to its reader."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from campaign.characters.importers.archives import files_in, is_zip
from campaign.characters.importers.dnd4e import adventure_tools, character_builder
from campaign.characters.importers.games import check_game
from campaign.characters.importers.json_files import format_of, read_json, read_records, records_in
from campaign.characters.importers.limits import MAX_BYTES, check_count, check_json, parse_xml
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.spreadsheets.cells import rows_of_text, rows_of_workbook
from campaign.characters.importers.spreadsheets.table import Kind, read_table
from campaign.characters.importers.text.blocks import no_stat_block, read_text

_XML_FORMATS = {
    "D20Character": ("Character Builder character", character_builder.read),
    "Monster": ("Adventure Tools monster", adventure_tools.read),
}
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{(?!\{)|\[\s*(?:[\[\]{"\d]|$))')
_MARKDOWN = re.compile(rb"\{\{monster|<!--[^>]{0,200}-->\s*(?:___|>|#)|^<(?:div|style|img|br)")
_PROSE = re.compile(r"(?im)^\W{0,6}(?:armor class|hit points|challenge|perception|hp|ac)\W{1,6}\d")
_NOT_READ = {
    b"%PDF": "This is a PDF, which Turnwright cannot read. Copy the stat block from it, and paste that.",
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
    if is_zip(data):
        return read_together(files_in(data), system)
    if data.startswith(b"PK\x03\x04"):
        return read_table(rows_of_workbook(data), system, columns or {}, kind)
    opening = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if opening.startswith(b"<") and not _MARKDOWN.search(opening[:100_000]):
        reading = _read_xml(opening, system)
    elif _JSON.match(opening):
        reading = read_json(_decoded(data), system)
    elif blocks := read_text(text := _decoded(data), system):
        reading = blocks
    elif opening.startswith((b"```", b"//", b"/*")):
        raise Unreadable("This file opens with a comment or a code fence. Remove all but the exported text.")
    elif _MARKDOWN.search(opening[:100_000]) or _PROSE.search(text[:100_000]):
        raise no_stat_block(text, system)
    else:
        return read_table(rows_of_text(text), system, columns or {}, kind)
    return _with_something(reading, f"{reading.format} file")


def read_pasted(text: str, system: str) -> ImportResult:
    """Stat blocks, or the JSON that a builder puts on the clipboard."""
    data = text.encode(errors="replace")
    if _JSON.match(data):
        return read_file(data, system=system)
    if reading := read_text(text, system):
        return _with_something(reading, "text")
    raise no_stat_block(text, system)


def read_together(files: Sequence[tuple[str, bytes]], system: str | None) -> ImportResult:
    """Named files. The records of each JSON format are read as one list, since some refer to others."""
    together, records = ImportResult(""), defaultdict(list)
    check_json(data.decode("latin-1") for _, data in files if _JSON.match(data))
    for name, data in files:
        with together.entry(name):
            if is_zip(data):
                raise Unreadable("a zip inside a zip is not opened.")
            if not _JSON.match(data):
                together.include(_with_something(read_file(data, system=system), "file"))
                continue
            for record in records_in(_decoded(data), together):
                if found := format_of(record):
                    records[found].append(record)
                else:
                    together.skip(f"{name}: it holds entries in no format that Turnwright knows.")
        check_count(len(together.sheets) + len(together.powers) + sum(map(len, records.values())))
    for found, listed in records.items():
        with together.entry(found):
            read_records(listed, reading := ImportResult(""), system)
            together.include(reading)
    return _with_something(together, "zip")


def _with_something(reading: ImportResult, what: str) -> ImportResult:
    if reading.is_empty:
        raise Unreadable(f"Nothing in this {what} could be read. {next(iter(reading.skipped), 'It is empty.')}")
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
