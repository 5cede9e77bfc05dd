"""Checking and storing pictures."""

from io import BytesIO
from typing import TYPE_CHECKING

from django.core.files.base import ContentFile
from django.db.models import Sum
from django.db.models.functions import Length

from campaign.characters.portraits import portraits_in
from campaign.journal.handouts import withdraw
from campaign.journal.models import Entry, Picture
from campaign.models import Campaign, Membership
from rules.errors import Malformed, NotYours, Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MEGABYTE = 1024 * 1024
MAX_UPLOAD = 15 * MEGABYTE
MAX_STORED = 100 * MEGABYTE
MAX_PIXELS = 52_000_000
LONGEST_SIDE = 3000
FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
TOO_MANY_PIXELS = f"That picture has more than {MAX_PIXELS // 1_000_000} million pixels. Save a smaller copy."


def decode(data: bytes) -> "Image":
    from PIL import Image, ImageOps  # Imported here: it adds 2 MB to a server that seldom needs it.

    if len(data) > MAX_UPLOAD:
        raise Malformed(f"That picture is larger than {MAX_UPLOAD // MEGABYTE} MB. Save a smaller copy.")
    try:
        image = Image.open(BytesIO(data), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Malformed(TOO_MANY_PIXELS)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise Malformed(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise Malformed("That file is damaged, or is not a JPEG, PNG, WebP or GIF picture.") from None
    return image


def encode(image: "Image", longest_side: int = LONGEST_SIDE) -> bytes:
    """Only the pixels are kept, so a photograph's location, or anything hidden in the file, is never served."""
    if image.mode == "I;16":
        image = _grey_in_8_bits(image)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side))
    stored = BytesIO()
    image.save(stored, "WEBP", quality=85, method=2)
    return stored.getvalue()


def imported(data: bytes, what: str, longest_side: int = LONGEST_SIDE) -> bytes:
    """A picture from an export, as it is to be stored. `what` names it in a refusal."""
    try:
        image = decode(data)
    except Malformed as fault:
        raise Malformed(f"{what} cannot be read. {fault.message}") from None
    # Encoding an exported picture again would blur it a little with every move.
    return data if image.format == "WEBP" and max(image.size) <= longest_side else encode(image, longest_side)


def _grey_in_8_bits(image: "Image") -> "Image":
    """`convert` alone would cut every level above 255 down to white."""
    grey = image.point(lambda level: level / 256).convert("L")
    if "transparency" in image.info:
        grey.info["transparency"] = image.info["transparency"] // 256
    return grey


def add_picture(member: Membership, entry: Entry, data: bytes, *, caption: str = "", gm_only: bool = False) -> Picture:
    webp = encode(decode(data))
    check_room(member.campaign, len(webp))
    return store_picture(Picture(entry=entry, added_by=member, caption=caption, gm_only=gm_only and member.is_gm), webp)


def check_room(campaign: Campaign, more: int) -> None:
    """The journal's pictures and the portraits share one allowance."""
    in_journal = Picture.objects.filter(entry__campaign=campaign).aggregate(used=Sum("size", default=0))["used"]
    in_portraits = portraits_in(campaign).aggregate(used=Sum(Length("webp"), default=0))["used"]
    if in_journal + in_portraits + more > MAX_STORED:
        raise Refusal(f"A campaign's pictures may take {MAX_STORED // MEGABYTE} MB in all. Remove some first.")


def store_picture(picture: Picture, webp: bytes) -> Picture:
    picture.size = len(webp)
    picture.file.save(f"{picture.pk}.webp", ContentFile(webp))
    return picture


def read(picture: Picture) -> bytes:
    with picture.file.open("rb") as file:
        return bytes(file.read())


def may_remove(member: Membership, picture: Picture) -> bool:
    return member.is_gm or picture.added_by_id == member.pk


def remove_picture(member: Membership, picture: Picture) -> None:
    if not may_remove(member, picture):
        raise NotYours("Only whoever added a picture, or the GM, can remove it.")
    withdraw(member, picture.handouts.all())
    picture.delete()
