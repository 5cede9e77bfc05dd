from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.access import gm_required, member_required
from campaign.characters.library import library_of
from campaign.characters.models import Character
from campaign.characters.portraits import portrait_id_of
from campaign.characters.roster import characters_of, check_may_edit, may_edit
from campaign.characters.sheets.forms import SheetForm
from campaign.characters.sheets.stat_block import numbers_of, stat_block, subtitle_of
from campaign.models import Membership
from campaign.portraits.editing import portrait_page
from campaign.portraits.showing import address_of, addresses_of_characters
from campaign.web.posting import posted
from rules import Refusal, Sheet
from rules.engine.catalogue import systems
from rules.mechanics.by_name import lists
from turnwright.pages.characters.services import add_character, change_sheet, hand_over, sheet_for
from turnwright.pages.sheets.holder import SheetHolder
from turnwright.pages.sheets.views import form_page


class CharacterHolder(SheetHolder):
    area = "characters"
    is_character = True

    def read(self, *, lock: bool = False) -> Sheet:
        characters: QuerySet[Character] = Character.objects.filter(campaign=self.member.campaign)
        self.character = get_object_or_404(characters.select_for_update() if lock else characters, creature_id=self.key)
        if not may_edit(self.member, self.character):
            raise PermissionDenied(f"Only the GM and {self.character.name}’s player can change that sheet.")
        return self.character.read_sheet()

    def save(self, sheet: Sheet, change: str) -> None:
        change_sheet(self.member, self.character, sheet, change)


class PlayerForm(forms.Form):
    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, initial={"player": character.player_id})
        players = Membership.objects.filter(campaign=character.campaign_id, role="player")
        self.fields["player"] = forms.ModelChoiceField(
            players, label="Played by", empty_label="Nobody: the GM runs them", required=False
        )


@member_required
def character_list(request: HttpRequest, member: Membership) -> HttpResponse:
    system, rows = member.campaign.system, []
    characters = list(characters_of(member.campaign))
    portraits = addresses_of_characters(member.campaign, (each.creature_id for each in characters))
    for character in characters:
        sheet, address = character.read_sheet(), portraits[character.creature_id]
        rows.append((character, address, subtitle_of(sheet, system, is_character=True), numbers_of(sheet, system)))
    return render(request, "pages/characters/list.html", {"member": member, "rows": rows})


@member_required
def new_character(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SheetForm(posted(request), member.campaign, None, is_character=True)
    if form.is_valid():
        try:
            character = add_character(member, form.instance)
        except Refusal as error:
            form.add_error(None, error.message)
        else:
            messages.success(request, f"{character.name} has joined the party.")
            return redirect("characters:detail", member.campaign_id, character.creature_id)
    return form_page(request, member, "New character", reverse("characters:list", args=[member.campaign_id]), form=form)


@member_required
def character_detail(request: HttpRequest, member: Membership, key: str) -> HttpResponse:
    character = get_object_or_404(characters_of(member.campaign), creature_id=key)
    sheet, system = sheet_for(member, character), systems()[member.campaign.system]
    context = {
        "member": member,
        "character": character,
        "portrait_address": address_of(member.campaign, portrait_id_of(character)),
        "stats": stat_block(sheet, member.campaign, is_character=True),
        "editing": CharacterHolder(member, key).url() if may_edit(member, character) else "",
        "has_shapes": system.id == "dnd5e" and bool(sheet.shapes or lists(system, sheet, ["Wild Shape"])),
        "has_library": library_of(member.campaign).exists(),
        "player_form": PlayerForm(None, character) if member.is_gm else None,
    }
    return render(request, "pages/characters/detail.html", context)


@member_required
def portrait(request: HttpRequest, member: Membership, key: str) -> HttpResponse:
    character = get_object_or_404(characters_of(member.campaign), creature_id=key)
    check_may_edit(member, character)
    return portrait_page(request, member, character, reverse("characters:detail", args=[member.campaign_id, key]))


@require_POST
@gm_required
def choose_player(request: HttpRequest, member: Membership, key: str) -> HttpResponse:
    character = get_object_or_404(characters_of(member.campaign), creature_id=key)
    form = PlayerForm(request.POST, character)
    if form.is_valid():
        hand_over(member, character, player := form.cleaned_data["player"])
        messages.success(request, f"{player.display_name if player else 'The GM'} plays {character.name}.")
    else:
        messages.error(request, "That player is no longer in this campaign.")
    return redirect("characters:detail", member.campaign_id, key)
