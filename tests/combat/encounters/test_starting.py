import pytest

from campaign.models import Campaign
from campaign.play.reading import open_scene
from campaign.play.services import perform
from rules import GM, ONLOOKER, Stale


@pytest.fixture
def look(campaign):
    return lambda viewer=GM: open_scene(Campaign.objects.get(pk=campaign.pk)).picture(viewer)


@pytest.fixture
def do(campaign, gm):
    return lambda type, **fields: perform(campaign, gm, {"type": type, **fields})


def foes_in(picture):
    return {each.name: each for each in picture.creatures.values() if not each.is_character}


def waves_in(picture):
    return [offer for offer in picture.offers if offer.command["type"] == "bring_wave"]


def play(campaign, system):
    campaign.system = system
    campaign.save()


def test_one_click_starts_it_and_one_undo_takes_it_back(as_gm, at, foes, look, do):
    foes(count=2), foes("Lurker", hidden=True), foes("Fen Troll", wave=2)
    as_gm.post(at("start/"))
    assert list(foes_in(look())) == ["Ditch Rat 1", "Ditch Rat 2", "Lurker"]
    assert list(foes_in(look(ONLOOKER))) == ["Ditch Rat 1", "Ditch Rat 2"]
    do("undo")
    assert (look().encounter, foes_in(look()), waves_in(look())) == (None, {}, [])


def test_a_wave_waits_for_one_tap_and_arrives_with_initiative(as_gm, at, foes, look, do, party):
    foes(), foes("Fen Troll", wave=3, count=2)
    as_gm.post(at("start/"))
    do("roll_initiative", creatures=list(look().creatures))
    do("next_turn")
    (offer,) = waves_in(look())
    assert (offer.label, offer.note) == ("Bring in wave 3", "2 × Fen Troll")
    do(**offer.command)
    assert foes_in(look())["Fen Troll 2"].initiative is not None
    with pytest.raises(Stale):
        do(**offer.command)
    do("undo")
    assert waves_in(look()) == [offer]


def test_players_read_nothing_of_notes_waves_or_hidden_foes(as_gm, at, foes, campaign):
    foes("Lurker", hidden=True), foes("Fen Troll", wave=2)
    as_gm.post(at("start/"))
    events = [event for entry in campaign.log.all() for event in entry.parsed_events]
    assert "They want the map." in str(GM.reads(events))
    assert not [secret for secret in ("map", "Lurker", "Troll", "Ambush") if secret in str(ONLOOKER.reads(events))]


def test_it_runs_again_afresh(as_gm, at, foes, look, do):
    foes(), foes("Fen Troll", wave=2)
    as_gm.post(at("start/"))
    do("damage", target=foes_in(look())["Ditch Rat"].id, amount=5)
    do("end_encounter")
    assert not waves_in(look())
    as_gm.post(at("start/"))
    assert (foes_in(look())["Ditch Rat"].numbers.hp, len(waves_in(look()))) == (20, 1)


def test_too_many_foes_start_nothing(as_gm, at, foes, look):
    for kind in "ABCD":
        foes(kind, count=50)
    assert "at most 200" in as_gm.post(at("start/"), follow=True).text
    assert look().encounter is None


def test_a_double_click_adds_it_to_a_running_fight_once(as_gm, at, foes, look, do):
    foes()
    do("start_encounter")
    assert "already running" in as_gm.post(at("start/"), follow=True).text
    for _ in range(2):
        as_gm.post(at("start/"), {"start": "join", "csrfmiddlewaretoken": "of one page"})
    assert list(foes_in(look())) == ["Ditch Rat"]


def test_each_foe_rolls_its_own_hit_points(as_gm, at, foes, look, ambush):
    foes(count=30, sheet={"hp_dice": "1d100+100"}), foes("Fen Troll")
    ambush.roll_hit_points = True
    ambush.save()
    as_gm.post(at("start/"))
    rolled = {name: foe.numbers.max_hp for name, foe in foes_in(look()).items()}
    assert rolled.pop("Fen Troll") == 20
    assert len(set(rolled.values())) > 1
    assert set(rolled.values()) <= set(range(101, 201))


def test_an_elite_pathfinder_foe_is_tougher_and_worth_more(as_gm, at, foes, look, campaign):
    play(campaign, "pf2e")
    foes(adjustment="elite", sheet={"defenses": {"ac": 17}})
    assert "60 XP, 120 for each" in as_gm.get(at()).text
    as_gm.post(at("start/"))
    numbers = foes_in(look())["Elite Ditch Rat"].numbers
    assert (numbers.max_hp, numbers.defenses["ac"].total) == (35, 19)
