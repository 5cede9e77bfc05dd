"""What a scene recalls from earlier tables is what it would have worked out."""

import gc
import os
import weakref
from collections import Counter
from random import Random

import pytest

import rules
from rules import GM, Scene
from rules.engine.catalogue import systems
from rules.fields import Model
from rules.offers import Input, Panel
from rules.rule import PANELS
from rules.view.cache import CHANGES_BETWEEN_SWEEPS, AnswerCache
from tests.rules.random_play import kind_of, next_command, seated
from tests.rules.table import Table, viewer

FIGHTS = int(os.environ.get("RANDOM_FIGHTS", 1))


def in_words(scene, looking, work, *arguments):
    """It is kept while the answer is equal, so this also finds an `==` that misses a difference."""
    return repr(scene.recall(work, looking, *arguments))


def everything(scene, creatures):
    questions = [(GM, Scene.picture), (viewer("pc0"), Scene.picture), (viewer("pc0"), Scene.controls, "pc0")]
    questions += [(GM, Scene.roll_call), *((GM, Scene.controls, each) for each in creatures)]
    return [scene.recall(in_words, *question) for question in questions]


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("system", systems())
def test_a_random_fight_looks_the_same_recalled(system, seed):
    table, random, played, cache = seated(system, Random(seed), seed), Random(seed), Counter(), AnswerCache()
    rulebook = table.rulebook
    for _ in range(100):
        command, by = next_command(table, table.picture(), random, played)
        try:
            table.do(by=by, **command)
        except rules.RulesError:
            continue
        played[kind_of(command)] += 1
        if random.random() < 0.05:
            table.undo()
        last = list(table.picture().creatures)[-1:]
        recalled, fresh = Scene(table.document, rulebook, cache), Scene(table.document, rulebook)
        assert everything(recalled, last) == everything(fresh, last), command


def test_work_is_done_again_only_when_what_it_read_has_changed():
    t, cache, done = Table("dnd4e"), AnswerCache(), []
    ada, bram = t.character("Ada"), t.character("Bram")
    rulebook = t.rulebook

    def wounds(scene, looking):
        done.append(hp := scene.creature(looking, ada).numbers.hp)
        return hp

    seen = []
    for type, target in [("damage", ada), ("damage", bram), ("damage", ada), ("heal", ada)]:
        t.do(type, target=target, amount=1)
        seen.append(Scene(t.document, rulebook, cache).recall(wounds, GM))
    assert (seen, done) == ([39, 39, 38, 39], [39, 38])


@pytest.mark.parametrize(
    "read_whole",
    [
        lambda game, creature: creature.model_dump(),
        lambda game, creature: creature.model_dump_json(),
        lambda game, creature: creature.model_copy().temp_hp,
        lambda game, creature: creature.model_copy(deep=True).temp_hp,
        lambda game, creature: dict(creature),
        lambda game, creature: dict(vars(creature)),
        lambda game, creature: repr(creature),
        lambda game, creature: game.table.model_dump(),
    ],
)
def test_a_panel_that_reads_a_whole_model_follows_its_changes(read_whole):
    words = dict.fromkeys(["id", "title", "summary", "description", "credit"], "whole")
    rule = rules.OptionalRule(games=("dnd4e",), options=Model, **words)
    rule.supplies(PANELS)(lambda game, creature: [Panel("whole", "Whole", notes=[str(read_whole(game, creature))])])
    t, cache = Table("dnd4e", optional_rules=(rule,)), AnswerCache()
    ada = t.character("Ada")
    t.rule("whole")
    rulebook = t.rulebook

    def notes(cache):
        return next(each.notes for each in Scene(t.document, rulebook, cache).panels(GM, ada) if each.id == "whole")

    before = notes(cache)
    t.do("temp_hp", target=ada, amount=7)
    assert before != notes(cache) == notes(None)


def test_what_nobody_has_asked_for_a_while_is_forgotten():
    t, cache = Table("dnd4e"), AnswerCache()
    ada, bram = t.character("Ada"), t.character("Bram")
    rulebook = t.rulebook
    Scene(t.document, rulebook, cache).recall(Scene.controls, GM, bram)
    for _ in range(2 * CHANGES_BETWEEN_SWEEPS):
        assert any(bram in question for question in cache.answers)
        t.do("damage", target=ada, amount=1)
        Scene(t.document, rulebook, cache).recall(Scene.creature, GM, ada)
    assert {question[3] for question in cache.answers} & {ada, bram} == {ada}


def test_a_scene_is_freed_without_the_garbage_collector():
    t = Table("dnd4e")
    ada = t.character("Ada")
    scene = Scene(t.document, t.rulebook, AnswerCache())
    scene.recall(Scene.controls, GM, ada)
    alive = weakref.ref(scene)
    gc.disable()
    try:
        del scene
        assert alive() is None
    finally:
        gc.enable()


def test_choices_in_another_order_are_another_input():
    one, other = (Input("before", "Place", "choice", dict.fromkeys(order, "")) for order in ("ab", "ba"))
    assert one != other and one == Input("before", "Place", "choice", {"a": "", "b": ""})
