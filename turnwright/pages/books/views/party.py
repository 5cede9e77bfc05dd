from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from campaign.access import member_required
from campaign.characters.roster import characters_of, find_character
from campaign.characters.sheets.stat_block import stat_block
from campaign.models import Membership
from campaign.play.reading import open_scene, viewer_for
from campaign.portraits.showing import addresses_of_characters
from rules import Scene, Viewer
from rules.core.party.experience import experience_of
from rules.view.picture import TablePicture
from turnwright.pages.books import character_forms as forms
from turnwright.pages.books.command_forms import ButtonForm, CommandForm, Drawer, books_page, one_at_a_time
from turnwright.pages.books.offer_forms import OfferForm
from turnwright.pages.books.party_forms import RestForm, living
from turnwright.pages.books.status import CharacterStatus, statuses
from turnwright.pages.books.treasure_forms import purse_of
from turnwright.pages.characters.services import sheet_for


@dataclass(frozen=True)
class Card:
    status: CharacterStatus
    player: Membership | None
    portrait: str
    drawers: list[Drawer]

    @property
    def common(self) -> list[Drawer]:
        return [each for each in self.drawers if not each.is_rare]

    @property
    def rare(self) -> list[Drawer]:
        return [each for each in self.drawers if each.is_rare]

    @property
    def shows_rare(self) -> bool:
        return any(each.is_open for each in self.rare)


@member_required
@one_at_a_time
def party(request: HttpRequest, member: Membership) -> HttpResponse:
    scene, viewer = open_scene(member.campaign), viewer_for(member)
    picture = scene.picture(viewer)
    players = {each.creature_id: each.player for each in characters_of(member.campaign).defer("sheet")}
    portraits = addresses_of_characters(member.campaign, players)
    cards = [
        Card(
            each,
            players.get(each.creature.id),
            portraits.get(each.creature.id, ""),
            _drawers(request, member, each, scene, viewer, picture),
        )
        for each in sorted(statuses(picture, scene.rulebook), key=lambda each: not each.creature.mine)
    ]
    rest = RestForm(request, member, picture) if member.is_gm and living(picture) and not picture.encounter else None
    context = {
        "picture": picture,
        "active": [card for card in cards if not card.status.creature.retired],
        "retired": [card for card in cards if card.status.creature.retired],
        "rest": rest,
    }
    offered = [form for card in cards for drawer in card.drawers for form in drawer.forms]
    return books_page(request, member, "party", context, rest, *offered)


def _drawers(
    request: HttpRequest,
    member: Membership,
    status: CharacterStatus,
    scene: Scene,
    viewer: Viewer,
    picture: TablePicture,
) -> list[Drawer]:
    creature = status.creature
    if not creature.mine:
        return []
    if creature.retired:
        command = {"type": "retire", "character": creature.id, "retired": False}
        return (
            [Drawer("Bring back", [ButtonForm(request, member, "Rejoin the party", command)])] if member.is_gm else []
        )
    conditions: list[CommandForm] = [forms.CureForm(request, member, creature)] if creature.effects else []
    corrections: list[CommandForm] = [forms.CorrectionForm(request, member, creature, status.numbers)]
    if status.lacks_earlier_xp:
        earlier = status.level_began_at
        command = {
            "type": "adjust",
            "target": creature.id,
            "resource": "xp",
            "change": earlier,
            "reason": "Earlier levels",
        }
        corrections.append(ButtonForm(request, member, f"Add earlier levels’ {earlier:,} XP", command))
    drawers = [
        Drawer("Correct", corrections),
        Drawer("Conditions", [*conditions, forms.ConditionForm(request, member, creature)]),
    ]
    for panel in scene.panels(viewer, creature.id):
        if panel.id == "rest":
            offers: list[CommandForm] = [OfferForm(request, member, offer, picture) for offer in panel.offers]
            drawers.append(Drawer(panel.title, offers, " ".join(panel.notes)))
    if status.next_level_at is not None:
        cost = experience_of(scene.rulebook.system.id, scene.rulebook.edition).level_cost
        level = forms.LevelForm(request, member, status, cost)
        note = "Then edit the sheet, or import it again, for everything else."
        drawers.append(Drawer("Level up", [level], note, is_rare=not status.has_earned_a_level))
    if member.is_gm:
        drawers.append(_comings_and_goings(request, member, status, picture))
    return drawers


def _comings_and_goings(
    request: HttpRequest, member: Membership, status: CharacterStatus, picture: TablePicture
) -> Drawer:
    creature, retire = status.creature, forms.RetireForm(request, member, status.creature)
    if creature.state == "dead":
        return Drawer("Raise or retire", [forms.RaiseForm(request, member, creature), retire])
    if not picture.session:
        return Drawer("Retire", [retire], is_rare=True)
    command = {"type": "set_absent", "character": creature.id, "absent": not creature.absent}
    attendance = ButtonForm(request, member, "Has arrived" if creature.absent else "Has left for today", command)
    title = "Arrive or retire" if creature.absent else "Leave or retire"
    return Drawer(title, [attendance, retire], is_rare=not creature.absent)


@member_required
def print_character(request: HttpRequest, member: Membership, creature_id: str) -> HttpResponse:
    character, scene = find_character(member.campaign, creature_id), open_scene(member.campaign)
    picture = scene.picture(viewer_for(member))
    status = next(each for each in statuses(picture, scene.rulebook) if each.creature.id == creature_id)
    stats = stat_block(sheet_for(member, character), member.campaign, is_character=True)
    left = status.numbers.powers
    boxes = [[n >= left[p.name] for n in range(min(p.uses, 12))] if p.name in left else [] for p in status.sheet.powers]
    context = {
        "character": character,
        "status": status,
        "stats": stats,
        "powers": list(zip(stats.powers, boxes, strict=True)),
        "purse": purse_of(scene.treasure()[creature_id], scene.rulebook.system),
    }
    return books_page(request, member, "print_character", context)
