from django.http import HttpRequest, HttpResponse

from campaign.access import member_required
from campaign.models import Membership
from campaign.play.reading import open_scene, viewer_for
from rules.events import PARTY
from turnwright.pages.books.command_forms import CommandForm, Drawer, books_page, one_at_a_time
from turnwright.pages.books.party_forms import living, party_in
from turnwright.pages.books.treasure_forms import GainForm, GiveForm, SpendForm, SplitForm, purse_of


@member_required
@one_at_a_time
def treasure(request: HttpRequest, member: Membership) -> HttpResponse:
    scene, viewer = open_scene(member.campaign), viewer_for(member)
    picture = scene.picture(viewer)
    takers = {PARTY: "The party"} | {each.id: each.name for each in party_in(picture)}
    cards = []
    for holder, held in scene.treasure().items():
        purse, has_any = purse_of(held, scene.rulebook.system), bool(held.coins or held.items)
        if holder not in takers and not has_any:
            continue
        forms: list[CommandForm] = []
        may_use = member.is_gm or (bool(viewer.characters) if holder == PARTY else picture.creatures[holder].mine)
        if may_use and (member.is_gm or holder != PARTY):
            forms.append(GainForm(request, member, holder))
        if may_use and has_any:
            forms += [SpendForm(request, member, holder, purse), GiveForm(request, member, holder, purse, takers)]
        if may_use and held.coins:
            forms.append(SplitForm(request, member, holder, living(picture)))
        name = takers.get(holder) or f"{picture.creatures[holder].name} (retired)"
        cards.append((holder, name, purse, [Drawer(form.button, [form]) for form in forms]))
    offered = [form for *_, drawers in cards for drawer in drawers for form in drawer.forms]
    return books_page(request, member, "treasure", {"cards": cards}, *offered)
