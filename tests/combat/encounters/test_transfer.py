import pytest

from campaign.accounts.founding import create_campaign
from campaign.characters.bestiary import bestiary_of
from campaign.characters.models import ContentSource
from combat.encounters.transfer import export_part, import_part
from rules import Malformed


@pytest.fixture
def exported(campaign, gm, foes):
    entry = foes(count=3, wave=2, hidden=True).entry
    terms = {"slug": "fen", "title": "Fen Folio", "licence": "Fen Licence", "credit": "The fen", "notice": "Share it."}
    entry.source = ContentSource.objects.create(owner=gm, system="dnd4e", **terms)
    entry.rule_settings = {"some-rule": {"enabled": True}}
    entry.save()
    return export_part(campaign, campaign.members.first())


def import_as(user, data):
    copy = create_campaign(user, "Copy", "dnd4e")
    import_part(copy, copy.members.get(), data)
    return copy


def test_encounters_travel_with_their_creatures_and_licence(exported, stranger):
    copy = import_as(stranger, exported)
    assert export_part(copy, copy.members.get()) == exported
    assert bestiary_of(copy).get().source.notice == "Share it."


def test_the_same_gm_gets_no_second_copy_of_a_creature(exported, gm):
    assert bestiary_of(import_as(gm, exported)).count() == 1


@pytest.mark.parametrize("damage", [{"creature": 7}, {"count": 0}, {"adjustment": "elite"}])
def test_a_damaged_part_is_refused_whole(exported, stranger, damage):
    exported["encounters"][0]["groups"][0] |= damage
    with pytest.raises(Malformed):
        import_as(stranger, exported)
    assert not ContentSource.objects.filter(owner=stranger).exists()
