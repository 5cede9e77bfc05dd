"""Seeded random fights in every game, with random optional rules."""

import json
import os
import re
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

import rules
from campaign.play.patches import reverse_patch, revert
from rules.engine.catalogue import systems
from tests.rules.random_play import SECRET_NAME, kind_of, next_command, rule_setting, seated
from tests.rules.table import viewer

FIGHTS = int(os.environ.get("RANDOM_FIGHTS", 2))
COMMANDS = 150
MESSY = {"react", "amend", "add_zone", "withdraw", "edit_creature", "check", "answer", "attack", "next_turn"}
EVERY_EVENING = {"play_card", "potion", "pass_time", "gain_treasure", "level_up"}


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in sorted(value, reverse=True)}
    return [reversed_keys(each) for each in value] if isinstance(value, list) else value


def attempt(table, command, by):
    try:
        return table.do(by=by, **command)
    except rules.RulesError as error:
        return error


def all_that_a_player_gets(table, answer, by):
    player, outcome = viewer("pc0"), table.steps[-1].outcome if table.steps else None
    log = [player.reads(outcome.events), [player.read(line.reason) for line in outcome.ledger]] if outcome else []
    return repr([table.picture("pc0"), table.controls("pc0", "pc0"), log, answer if by else None])


def fight(system, seed, played):
    table, twin = (seated(system, Random(seed), seed) for _ in range(2))
    twin.stored = lambda document: reversed_keys(json.loads(json.dumps(document)))
    table.stored = deepcopy
    random, picture = Random(seed), table.picture()
    for _ in range(COMMANDS):
        if random.random() < 0.04:
            switch = random.choice(rules.optional_rules(system)).id, *rule_setting(random)
            for each in (table, twin):
                each.rule(*switch)
            picture = table.picture()
        command, by = next_command(table, picture, random, played)
        before = deepcopy(table.document)
        answer, twins_answer = attempt(table, command, by), attempt(twin, command, by)
        assert (table.document, repr(answer)) == (twin.document, repr(twins_answer)), command

        seen = all_that_a_player_gets(table, answer, by)
        leaks = [seen[max(0, leak.start() - 80) : leak.end()] for leak in re.finditer(rf"{SECRET_NAME}|\\x0e", seen)]
        assert not leaks, command
        hidden = [key for key, creature in table.document.get("creatures", {}).items() if creature.get("hidden")]
        assert not [key for key in hidden if key in seen], command

        if isinstance(answer, rules.RulesError):
            assert table.document == before and answer.message, command
            continue
        played[kind_of(command)] += 1
        revert(undone := deepcopy(table.document), json.loads(json.dumps(reverse_patch(before, table.document))))
        assert undone == before, command
        was, picture = rules.public_table(picture, 0), table.picture()
        assert_sound(view := rules.public_table(picture, 0), command)
        assert_in_the_ledger(table, was, view, command)


def assert_in_the_ledger(table, was, view, command):
    """A reaction's lines replace those of the hit, so they count from the table before that."""
    outcome = table.steps[-1].outcome
    derived = {resource.id for _, resource in table.rulebook.resources if resource.derived or resource.shared}
    for character in () if outcome.replaces else table.characters:
        before, after = (each["creatures"][character]["resources"] for each in (was, view))
        for resource in before.keys() & after.keys() - derived:
            lines = [each for each in outcome.ledger if (each.character, each.resource) == (character, resource)]
            assert (
                sum(line.change for line in lines if line.reason != "To begin with")
                == after[resource] - before[resource]
            ), (resource, command)


def assert_sound(view, command):
    for creature in view["creatures"].values():
        if "hp" in creature:
            assert (creature["hp"] > 0) == (creature["state"] == "up") and creature["hp"] <= creature["max_hp"], command
            assert min(creature["temp_hp"], *creature["actions"].values()) >= 0, command
    if encounter := view["encounter"]:
        assert len(set(encounter["order"])) == len(encounter["order"]), command
        assert encounter["turn"] in (None, *encounter["order"]), command


@pytest.mark.parametrize("system", systems())
def test_a_fight_undoes_exactly_survives_json_and_keeps_its_secrets(system):
    played = Counter()
    for seed in range(FIGHTS):
        try:
            fight(system, seed, played)
        except Exception as error:
            error.add_note(f"Seed {seed}")
            raise
    assert played.total() > FIGHTS * COMMANDS / 2
    assert len(MESSY - set(played)) <= 1
    assert set(played) >= EVERY_EVENING
