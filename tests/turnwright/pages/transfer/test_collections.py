"""The bestiary and the library stay with a campaign, wherever it goes and whoever runs it."""

import pytest

from campaign.accounts.founding import create_campaign
from campaign.characters.bestiary import add_entry, bestiary_of
from campaign.characters.collecting import collection_of, store_imported
from campaign.characters.import_keys import powers_in
from campaign.characters.models import ContentSource, LibraryPower
from campaign.journal.drafts import Draft
from campaign.journal.services import write_entry
from combat.encounters.models import PreparedEncounter
from combat.encounters.services import add_foe
from rules import Power, Sheet
from turnwright.pages.members.services import remove, set_role
from turnwright.pages.transfer.exporting import export_campaign
from turnwright.pages.transfer.importing import import_campaign

POWERS = powers_in([Power(name="Kettle Smash")])
STOCK = (["Bog Hag", "Toad"], [("Kettle Smash", "Share it.")])


@pytest.fixture
def stocked(campaign, gm):
    """The first GM. One of the two creatures is in an encounter."""
    toad, _ = (add_entry(campaign, Sheet(name=name, max_hp=9)) for name in ("Toad", "Bog Hag"))
    add_foe(PreparedEncounter.objects.create(campaign=campaign, name="Pond"), toad)
    terms = {"slug": "fen", "title": "Fen Folio", "licence": "Fen Licence", "credit": "The fen", "notice": "Share it."}
    source = ContentSource.objects.create(owner=gm, system=campaign.system, **terms)
    store_imported(LibraryPower, campaign, POWERS, "text", source=source)
    return campaign.members.get(user=gm)


def stock_of(campaign):
    powers = [(row.name, row.source.notice) for row in collection_of(LibraryPower, campaign)]
    return [entry.name for entry in bestiary_of(campaign)], powers


def test_an_export_carries_them_and_adds_nothing_twice(stocked, stranger):
    for _ in range(2):
        copy = import_campaign(stranger, export_campaign(stocked))
    store_imported(LibraryPower, copy, POWERS, "text")
    assert stock_of(copy) == STOCK


def test_an_import_overwrites_no_namesake(stocked, stranger):
    own = create_campaign(stranger, "Own", stocked.campaign.system)
    store_imported(LibraryPower, own, powers_in([Power(name="Kettle Smash", text="Mine")]), "text")
    import_campaign(stranger, export_campaign(stocked))
    assert [row.read_power().text for row in collection_of(LibraryPower, own)] == ["Mine", ""]


def test_an_export_carries_the_journals_authors(stocked, player, stranger, as_stranger):
    author = stocked.campaign.members.get(user=player)
    write_entry(author, Draft(title="The ford"))
    (entry,) = import_campaign(stranger, export_campaign(stocked)).journal_entries.all()
    assert f"begun by {author}" in as_stranger.get(entry.get_absolute_url()).text


@pytest.mark.parametrize("step_down", [lambda gm: set_role(gm, gm.pk, "player"), lambda gm: remove(gm, gm.pk)])
def test_the_campaign_keeps_them_when_its_first_gm_steps_down(stocked, gm, player, step_down):
    campaign = stocked.campaign
    set_role(stocked, campaign.members.get(user=player).pk, "gm")
    step_down(stocked)
    assert stock_of(campaign) == stock_of(create_campaign(gm, "Next", campaign.system)) == STOCK
    assert PreparedEncounter.objects.get().groups.get().entry in bestiary_of(campaign)
