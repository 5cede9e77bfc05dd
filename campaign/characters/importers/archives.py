"""The files in a zip. It is refused by what it says that it holds, before any of it is unpacked."""

import zlib
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from campaign.characters.importers.reading import Unreadable

_MOST_FILES = 5000
_MOST_UNPACKED = 60 * 1024 * 1024
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")


def is_zip(data: bytes) -> bool:
    """A workbook is a zip too, and is known by its parts."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not (b"xl/workbook" in data and b"_rels/.rels" in data)


def files_in(data: bytes) -> list[tuple[str, bytes]]:
    """Without pictures, or the hidden files that an operating system adds."""
    if data.count(b"PK\x01\x02") > 2 * _MOST_FILES:
        raise Unreadable(f"This zip holds over {_MOST_FILES:,} files. Zip fewer at a time.")
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir() and _is_wanted(each.filename)]
            if len(members) > _MOST_FILES:
                raise Unreadable(f"This zip holds over {_MOST_FILES:,} files. Zip fewer at a time.")
            if sum(each.file_size for each in members) > _MOST_UNPACKED:
                raise Unreadable("This zip unpacks to over 60 MB. Zip only the files that you need.")
            if any(each.flag_bits & 1 for each in members):
                raise Unreadable("This zip has a password. Zip the files again without one.")
            if any(each.compress_type not in (0, 8) for each in members):
                raise Unreadable("This zip is packed in an unusual way. Zip the files again with the usual settings.")
            return [(each.filename, archive.open(each).read(each.file_size + 1)) for each in members]
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Unreadable("This zip is damaged or cut off. Zip or download it again.") from None


def _is_wanted(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts) or path.name in ("Thumbs.db", "desktop.ini")
    return not hidden and path.suffix.lower() not in _PICTURES
