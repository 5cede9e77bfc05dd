"""A creature that joins the fight: from the bestiary, or from a name and hit points alone."""

from django.http import QueryDict

from campaign.characters.bestiary import bestiary_of, search_bestiary
from campaign.characters.importers import Unreadable
from campaign.characters.models import BestiaryEntry, stored
from campaign.characters.spell_library import pasted_creatures
from campaign.models import Membership
from combat.forms.fields import Body, whole_number
from rules import Malformed, NotYours, Unknown


def read_foe(form: QueryDict, member: Membership) -> Body:
    if not member.is_gm:
        raise NotYours("Only the GM can add creatures.")
    if chosen := form.get("entry"):
        entry = bestiary_of(member.campaign).filter(pk=whole_number(chosen, "Creature")).first()
        if entry is None:
            raise Unknown("That creature is no longer in your bestiary.")
        return _copy_of(entry)
    if "pasted" in form:
        return _pasted(member, form.get("pasted", ""))
    name, hit_points = form.get("name", "").strip(), form.get("max_hp", "").strip()
    if name and not hit_points and (entry := _only_match(member, name)):
        return _copy_of(entry)
    if not name or not hit_points:
        raise Malformed("Give a name and hit points, or pick a creature from the bestiary.")
    if (most := whole_number(hit_points, "Hit points")) < 1:
        raise Malformed("A creature needs at least 1 hit point.")
    return {"sheet": {"name": name, "max_hp": most, "unrated": not form.get("text:sheet.level", "").strip()}}


def _pasted(member: Membership, text: str) -> Body:
    try:
        sheets = [found.sheet for found in pasted_creatures(member.campaign, text).sheets]
    except Unreadable as error:
        raise Malformed(str(error)) from None
    if len(sheets) > 1:
        raise Malformed(f"This text has {len(sheets)} stat blocks. Leave one, or keep them all in the bestiary.")
    return {"sheet": stored(sheets[0])}


def _only_match(member: Membership, typed: str) -> BestiaryEntry | None:
    found = search_bestiary(member.campaign, typed)
    matches = list(found.filter(name__iexact=typed)[:2]) or list(found[:2])
    return matches[0] if len(matches) == 1 else None


def _copy_of(entry: BestiaryEntry) -> Body:
    return {"sheet": entry.sheet, "rules": entry.rule_settings}
