"""The reader's verdicts and its limits."""

from random import Random

import pytest

from rules.engine.catalogue import systems
from rules.mechanics.reader import read
from rules.mechanics.reader.clauses import Context
from rules.mechanics.reader.coverage import coverage
from rules.mechanics.reader.reading import LONGEST_CARD
from rules.sheet import Power, Sheet, Trait
from tests.rules.mechanics.building import duel, play
from tests.rules.table import Table

GAMES = ("dnd4e", "dnd5e", "pf2e")
FULL = Power(name="Full", attack={}, hit="1d6 damage, and the target is dazed (save ends).")
PART = Power(name="Part", attack={}, hit="1d6 damage, and you slide the target 2 squares.")
NONE = Power(name="None", effect="You teleport 3 squares.")
PHRASES = (
    *("the target", "you", "it", "each creature", "the thing", "is", "takes", "gains", "and", ", and", "or", ",", "."),
    *("2d6 fire damage", "999d999 damage", "0d0 damage", "ongoing 5 damage", "half damage", "prone", "blinded", "\n"),
    *("frightened 2", "(save ends)", "until the end of your next turn", "for 999 days", "for 0 rounds", "Miss:", "İ"),
    *("a +2 bonus to AC", "must succeed on a DC 12 Wisdom saving throw or be", "with a basic Reflex save", "(", "{x}"),
    *("On a failed save,", "On a hit,", "If the target is Large or smaller,", "while blinded,", "Aftereffect:"),
    *("\nFailure The target", "\nCritical Failure As failure, but", "\nStage 1 Sickened 1 (1 round)\n", "Effect:"),
    *("\nHeightened (+1) The damage increases by 99d6.", "\nHeightened (+0) ", "\nLevel 21: 2d6 damage.", "aura 2:"),
    *("Make a ranged spell attack.", "Secondary Attack: +3 vs Will;", "A creature that starts its turn in the zone"),
    *("It repeats the save at the end of each of its turns, ending the effect.", "regains 5 hit points", "plus "),
)


def test_a_verdict_says_how_much_was_read():
    game = systems()["dnd4e"]
    assert [(read(game, each).verdict, read(game, each).unread) for each in (FULL, PART, NONE)] == [
        ("full", ()),
        ("part", ("You slide the target 2 squares.",)),
        ("none", ("You teleport 3 squares.",)),
    ]


def test_coverage_counts_sheets_and_loose_powers():
    counted = coverage(systems()["dnd4e"], "", [Sheet(name="Thing", max_hp=5, powers=[FULL, PART]), NONE, FULL])
    assert str(counted).startswith("Of 4 cards, 2 read in full, 1 in part and 1 not at all.")


def test_coverage_stops_at_its_limit():
    endless = Power(name="Endless", text="a" * 10_000)
    assert str(coverage(systems()["dnd4e"], "", [endless] * 10_000)).startswith("Of the first 5 cards")


def test_a_card_is_read_once():
    game = systems()["dnd4e"]
    assert read(game, FULL) is read(game, FULL.model_copy())
    assert read(game, FULL) is not read(game, FULL.model_copy(update={"hit": "2d6 damage."}))


def test_endless_prose_is_left_unread_and_the_card_still_plays():
    t, hit = Table("dnd4e"), "The target is dazed (save ends). " * (LONGEST_CARD // 30)
    ansa, thing = duel(t, hero={"powers": [{"name": "Drone", "attack": {}, "damage": [{"dice": "3"}], "hit": hit}]})
    play(t, ansa, "Drone", thing, "hit")
    assert (t[thing]["hp"], t[thing]["effects"]) == (37, [])
    assert "see the card" in t.said()


@pytest.mark.parametrize("game", GAMES)
def test_any_jumble_of_phrases_is_read_without_a_fault(game):
    random, verdicts = Random(15), set()
    for _ in range(400):
        lines = {name: " ".join(random.choices(PHRASES, k=random.randrange(14))) for name in ("hit", "effect", "text")}
        rolls = random.choice([{}, {"attack": {}}, {"save": {"ability": random.choice(["wis", "will"]), "dc": 12}}])
        power = Power(name="Jumble", slot=random.choice([None, 0, 2]), duration="1 minute", **lines, **rolls)
        for thing in (power, Trait(name="Jumble", text=lines["text"])):
            reading = read(systems()[game], thing)
            Trait(name="Stored", mechanics=[each.stored() for each in reading.mechanics])
            verdicts.add(reading.verdict)
    assert verdicts >= {"part", "none"}


@pytest.mark.parametrize("phrase", ["the target is dazed and ", "a, ", "if (", "1d6 + ", "Hit: prone. ", "each enemy "])
def test_twice_the_prose_takes_about_twice_the_steps(phrase, monkeypatch):
    steps, match = [], Context.match
    monkeypatch.setattr(Context, "match", lambda *given: steps.append(1) or match(*given))

    def cost(sentences):
        steps.clear()
        read(systems()["dnd4e"], Power(name=phrase, attack={}, hit=f"{phrase * 20}x. The end. " * sentences))
        return len(steps)

    assert 0 < cost(10) <= 2.2 * cost(5)
