"""No valid document crashes or hangs the engine: each command ends, with a result or a refusal."""

from contextlib import suppress

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import rules
from rules.engine.catalogue import systems
from rules.engine.upgrades import upgrade
from rules.workshop.checking import examine
from tests.rules.table import Table
from tests.rules.workshop.building import adopt, document

POWERS = [{"name": "Blow", "usage": "encounter"}, {"name": "Smite", "usage": "daily"}]
FIRST_FORMAT = {
    "action": "main move minor reaction",
    "asked": "player gm",
    "changes": "attack damage defenses ac saves checks attack_or_save d20 initiative speed main move minor reaction",
    "counted": "each table",
    "event": "session_starts session_ends encounter_starts encounter_ends round_starts round_ends turn_starts turn_ends"
    " rest short_rest long_rest bloodied drops dies defeated critical_hit natural_1 natural_20",
    "kept": "each shared",
    "span": "- turn round encounter day session",
    "stat": "- attack damage defenses ac saves checks attack_or_save d20 initiative speed",
    "takes": "- main move minor reaction turn",
    "until": "used this_turn_end target_turn_start target_turn_end source_turn_start source_turn_end rounds sustained"
    " save_ends encounter_end short_rest long_rest removed",
    "usage": "encounter daily any",
    "who": "holder party foe anyone",
    "whom": "them holders party foes target",
}


def any_of(name):
    return st.sampled_from([None if choice == "-" else choice for choice in FIRST_FORMAT[name].split()])


def part(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


def keyed(parts, prefix, **size):
    numbered = st.lists(parts, **size)
    return numbered.map(lambda found: [each | {"key": f"{prefix}{n}"} for n, each in enumerate(found)])


def labelled(parts, prefix, **size):
    return keyed(parts, prefix, **size).map(lambda found: [each | {"label": each["key"]} for each in found])


COUNTER, TABLE = st.sampled_from(["c0", "c1"]), st.sampled_from(["t0", "t1"])
NAMED = st.sampled_from(["@c0", "-@c1", "@o0", "-@o0", "@level", "@half_level", "@quarter_hp", "@round", "@spent"])
SIZE = st.sampled_from([0, 1, 2, 25, 1000]) | NAMED
FIGURE, ROLLABLE = SIZE | st.sampled_from([-1, -1000]), SIZE | st.sampled_from(["1d6", "2d8-9"])


def outcomes(whom, **size):
    kinds = [
        ("gain lose set", {"counter": COUNTER, "amount": ROLLABLE}),
        ("damage", {"amount": ROLLABLE, "damage_type": st.sampled_from([None, "fire"])}),
        ("heal temp_hp", {"amount": ROLLABLE}),
        ("action", {"action": any_of("action")}),
        ("power", {"usage": any_of("usage")}),
        ("roll", {"table": TABLE, "bonus": FIGURE}),
        ("prompt", {"text": st.just("Well?"), "asked": any_of("asked"), "table": st.none() | TABLE}),
        (
            "effect",
            {
                "name": st.sampled_from(["Hex", "Boon"]),
                "stat": any_of("stat").map(lambda stat: stat or "ac"),
                "amount": FIGURE,
                "until": any_of("until"),
                "value": st.integers(1, 7),
                "condition": st.sampled_from([None, "stunned", "dying", "doomed", "exhaustion", "marked", "odd"]),
            },
        ),
    ]
    made = [part({"kind": st.sampled_from(names.split()), "whom": whom, **fields}) for names, fields in kinds]
    return st.lists(st.one_of(made), **size)


NO_TARGET = st.sampled_from(["them", "holders", "party", "foes"])
ROWS = st.lists(outcomes(any_of("whom"), max_size=2), max_size=2).map(
    lambda rows: [{"at_least": 4 * n, "text": f"Row {n}", "outcomes": each} for n, each in enumerate([*rows, []])]
)
TRIGGER = part(
    {
        "event": any_of("event") | st.sampled_from(["counter_rises", "counter_falls"]),
        "counter": COUNTER,
        "outcomes": outcomes(NO_TARGET, min_size=1, max_size=3),
    },
    who=any_of("who"),
    reaches=FIGURE,
    first_in=any_of("span"),
    counted=any_of("counted"),
)
BUTTON = part(
    {"outcomes": outcomes(any_of("whom"), max_size=2)},
    takes=any_of("takes"),
    counter=COUNTER,
    cost=SIZE,
    table=TABLE,
    bonus=FIGURE,
    per_extra=FIGURE,
    once_per=any_of("span"),
)
COUNTERS = part(
    {},
    kept=any_of("kept"),
    start=st.sampled_from([2, "@o0"]),
    minimum=st.integers(-3, 0),
    maximum=st.sampled_from([3, "-@o0"]),
)
PARTS = part(
    {
        "counters": labelled(COUNTERS, "c", min_size=2, max_size=2),
        "options": labelled(part({"default": st.integers(0, 30)}), "o", min_size=1, max_size=1),
        "tables": labelled(part({"rows": ROWS}, dice=st.just("2d6")), "t", min_size=2, max_size=2),
        "triggers": keyed(TRIGGER, "g", min_size=2, max_size=6),
        "buttons": labelled(BUTTON, "b", max_size=2),
        "modifiers": st.lists(part({"amount": FIGURE, "changes": any_of("changes")}), max_size=2),
    }
)


def play(t, a, b):
    """A session that meets every trigger."""
    yield {"type": "start_session"}
    yield {"type": "start_encounter"}
    yield {"type": "add_creature", "sheet": {"name": "Orc", "max_hp": 30, "rank": "elite"}}
    orc = next(reversed(t.picture().creatures))
    yield from ({"type": "use_power", "actor": a, "power": power["name"]} for power in POWERS)
    for face, victim in ((20, orc), (1, a), (20, b)):
        yield from [{"type": "next_turn"}] * 2
        yield {"type": "attack", "actor": a, "target": victim, "cost": "free", "damage": 21, "dice": [face]}
        yield {"type": "react", "actor": victim, "how": "halve"}
        for panel in t.controls(a, by=a).panels:
            yield from (offer.command | {"target": orc} for offer in panel.offers if panel.id == "x-rule")
        yield from (prompt.offers[0].command for prompt in t.picture().prompts[:3])
        yield {"type": "damage", "target": victim, "amount": 45}
    yield {"type": "remove_creature", "creature": orc}
    yield {"type": "end_encounter"}
    yield {"type": "rest", "kind": "long"}
    yield {"type": "end_session"}


@settings(max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(PARTS, st.sampled_from(list(systems())), st.sampled_from(["party", "everyone"]))
def test_every_command_ends_and_leaves_a_table_that_can_be_shown(parts, system, applies_to):
    assume(examine(upgrade("rule", document(**parts), 1))[0])
    t = Table(system)
    a, b = t.character("A", powers=POWERS), t.character("B")
    rule = adopt(t, parts, applies_to=applies_to)
    for command in play(t, a, b):
        with suppress(rules.RulesError):
            t.do(**command)
    assert {a, b} <= t.view(by=a)["creatures"].keys()
    for counter in rule.resources:
        assert t.has(a, counter.id) >= counter.minimum
    for chart in rule.odds(rule.read_options()):
        assert all(sum(chance.probability for chance in way) == 1 for way in chart.ways.values())
