"""A campaign with one of everything that an address can name."""

from datetime import timedelta
from io import BytesIO

from django.core.files.base import ContentFile
from django.utils import timezone
from PIL import Image

from campaign.accounts.tokens import new_token
from campaign.characters.bestiary import add_entry
from campaign.characters.library import add_power
from campaign.characters.models import ContentSource, Portrait
from campaign.homebrew.services import add_own_rule
from campaign.journal.drafts import Draft
from campaign.journal.handouts import show_picture, show_words
from campaign.journal.services import set_stat_block, write_entry
from campaign.models import Readmission, User
from combat.encounters.models import PreparedEncounter
from combat.simulations.services import SimulationRequest
from rules import Sheet
from rules.sheet import Power
from rules.workshop.recipes import recipes

FOR_THE_TABLE = "Quillon"
FOR_THE_GM = "Zzyzx"


def furnish(t, player, second_player):
    """Gives each parameter's value, by its name or by its route and its name, and a form to send with it."""
    campaign, gm = t.campaign, t.member()
    campaign.name, campaign.next_game = f"The {FOR_THE_TABLE} Road", timezone.now()
    campaign.save()
    own = t.character(f"Ada {FOR_THE_TABLE}", player)
    others = t.character(f"Bram {FOR_THE_TABLE}", second_player)
    t.rule("improvised-action")
    t.do("start_session")
    t.begin(own, others, t.foe(f"Hidden {FOR_THE_GM}", hidden=True))

    secret_sheet = Sheet(name=FOR_THE_GM, max_hp=9)
    monster = add_entry(campaign, secret_sheet)
    encounter = PreparedEncounter.objects.create(campaign=campaign, name=FOR_THE_GM)
    npc = write_entry(gm, Draft(title=f"Mayor {FOR_THE_TABLE}", kind="npc", gm_text=FOR_THE_GM))
    set_stat_block(npc, secret_sheet)
    write_entry(gm, Draft(title=FOR_THE_GM, audience="gm"))
    Image.new("RGB", (4, 4)).save(image := BytesIO(), "WEBP")
    picture = npc.pictures.create(file=ContentFile(image.getvalue(), "map.webp"), size=1, added_by=gm)
    show_picture(gm, picture, None)
    show_words(gm, FOR_THE_GM, t.member(second_player))
    portrait = Portrait.objects.create(character=campaign.characters.get(creature_id=others), webp=image.getvalue())
    ContentSource.objects.create(owner=t.gm, system=campaign.system, slug="orcus", title="Open content")
    document = recipes()["momentum"].model_copy(update={"title": f"Draft {FOR_THE_GM}"})
    own_rule, deleted_rule = (add_own_rule(campaign, document) for _ in range(2))
    deleted_rule.deleted = True
    deleted_rule.save()
    asking = Readmission.objects.create(
        member=t.member(second_player),
        user=User.objects.create_guest("Sam again"),
        number=42,
        expires=timezone.now() + timedelta(hours=1),
    )
    new_token(t.gm)
    asked = SimulationRequest(doubles=True).model_dump(mode="json")
    logs = {"typical": [["turn", f"{FOR_THE_GM}’s turn."]]}
    simulation = campaign.simulations.create(title=FOR_THE_GM, asked=asked, runs=1, state="done", logs=logs)
    return {
        "form": {"actor": own, "character": others, "player": t.member(player).pk, "creature": monster.pk},
        "asking_id": asking.pk,
        "batch": "none",
        "campaign_id": campaign.pk,
        "character_id": others,
        "creature_id": others,
        "entry": monster.pk,
        "entry_id": npc.pk,
        "group": encounter.groups.create(entry=monster).pk,
        "handout_id": picture.handouts.get().pk,
        "member_id": t.member(second_player).pk,
        "number": 1,
        "picture_id": picture.pk,
        "portrait_id": portrait.pk,
        "rule_id": "improvised-action",
        "simulation_id": simulation.pk,
        "slug": "orcus",
        "which": "typical",
        "token_id": t.gm.api_tokens.last().pk,
        "api:own_rule rule_id": own_rule.rule_id,
        "bestiary key": monster.pk,
        "books:npcs key": npc.pk,
        "characters key": others,
        "encounters key": encounter.pk,
        "host name": "daily.zip",
        "library key": add_power(campaign, Power(name="Shelved strike")).pk,
        "workshop rule_id": own_rule.rule_id,
        "workshop:restore rule_id": deleted_rule.rule_id,
    }
