"""The one filter between a table and anyone who looks at it. It copies what is allowed and nothing else."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar, cast
from weakref import WeakMethod

from rules.core import prompts
from rules.core.party.treasure import hoards
from rules.core.time.calendar import CALENDAR, Calendar, Date, today
from rules.core.turns import turn_order
from rules.game import Game
from rules.mechanics.hand.showing import closed_cards, open_card, open_cards
from rules.numbers import Explained
from rules.offers import Offer, Panel
from rules.rule import END_TURN_OFFERS, PANELS, Hook
from rules.rulebook import Rulebook
from rules.sheet import Sheet, Treasure
from rules.state import Creature, Document, Encounter, Prompt
from rules.view.cache import AnswerCache, CachedQuestions
from rules.view.picture import (
    Card,
    Controls,
    Listed,
    SeenChallenge,
    SeenCreature,
    SeenEncounter,
    SeenPrompt,
    TablePicture,
)
from rules.view.seen_creatures import seen_creature, seen_saves
from rules.view.seen_offers import merged, read_card, read_offer, read_panel
from rules.viewer import GM, ONLOOKER, Viewer

T = TypeVar("T")


class Scene:
    """A table opened once, for any number of viewers in turn. It is not for sharing between threads.

    Scenes of one rulebook that are given the same `cache` work out only what has changed between their tables.
    What they give may then be shared, so change none of it.
    """

    def __init__(self, table: Document, rulebook: Rulebook, cache: AnswerCache | None = None) -> None:
        self.rulebook = rulebook
        self._game = Game(table, rulebook)
        self._questions = CachedQuestions(self._game.table, cache, _weakly(self._work_out))
        if cache is not None:
            self._game.recall = _weakly(self._recall_memoized)

    def recall(self, work: Callable[..., T], viewer: Viewer, *arguments: Hashable) -> T:
        """`work(scene, viewer, *arguments)`, which may use nothing else, unless its answer is already known."""
        return cast(T, self._questions.answer((work, viewer.is_gm, viewer.characters, *arguments)))

    def picture(self, viewer: Viewer) -> TablePicture:
        return self._picture(viewer, in_full=True)

    def outline(self, viewer: Viewer) -> TablePicture:
        """A quicker picture, whose creatures have no actions, and no numbers but their hit points."""
        return self._picture(viewer, in_full=False)

    def controls(self, viewer: Viewer, creature_id: str) -> Controls:
        """Raises `Unknown` or `NotYours` unless the viewer controls that creature, as does each of its parts below."""
        game = self._look_as(viewer)
        return Controls(
            sheet=self.sheet(viewer, creature_id),
            creature=self.creature(viewer, creature_id),
            saves=self.saves(viewer, creature_id),
            cards=[read_card(viewer, card) for card in open_cards(game, game.controlled(creature_id))],
            panels=self.panels(viewer, creature_id),
            end_turn=self.ways_to_end_turn(viewer, creature_id),
        )

    def sheet(self, viewer: Viewer, creature_id: str) -> Sheet:
        return self._look_as(viewer).controlled(creature_id).sheet

    def saves(self, viewer: Viewer, creature_id: str) -> list[Explained]:
        game = self._look_as(viewer)
        return seen_saves(game, viewer, game.controlled(creature_id))

    def cards(self, viewer: Viewer, creature_id: str) -> list[Card]:
        """As they are listed while closed."""
        game = self._look_as(viewer)
        return [read_card(viewer, card) for card in closed_cards(game, game.controlled(creature_id))]

    def card(self, viewer: Viewer, creature_id: str, name: str, again: bool = False) -> Card | None:
        """One that is open. None if the creature no longer has it."""
        game = self._look_as(viewer)
        card = open_card(game, game.controlled(creature_id), name, again=again)
        return card and read_card(viewer, card)

    def panels(self, viewer: Viewer, creature_id: str) -> list[Panel]:
        game = self._look_as(viewer)
        creature = game.controlled(creature_id)
        return merged(
            panel
            for rule, hook in self.rulebook.hooks.get(("supplies", PANELS), ())
            if rule.applies(game, creature)
            for panel in self.recall(Scene._supplied, viewer, hook, creature_id)
        )

    def ways_to_end_turn(self, viewer: Viewer, creature_id: str) -> list[Offer]:
        """None unless it is its turn. The plain way comes first."""
        game = self._look_as(viewer)
        if not game.is_acting(creature := game.controlled(creature_id)):
            return []
        plain = Offer("End turn", {"type": "next_turn", "ending": creature.id})
        return [read_offer(viewer, offer) for offer in (plain, *game.gather(END_TURN_OFFERS, creature))]

    def creature(self, viewer: Viewer, creature_id: str, in_full: bool = True) -> SeenCreature:
        """As in a picture, or an outline. Raises `Unknown` unless the viewer sees it."""
        return self._creature(viewer, self._look_as(viewer).creature(creature_id), in_full)

    def roll_call(self, viewer: Viewer) -> list[Listed]:
        """Those in the fight, in their order, or else those who are at the table."""
        return self.recall(Scene._roll_call, _shared(viewer))

    def characters(self, viewer: Viewer) -> dict[str, str]:
        """The names of those who have not retired, by id."""
        return {each.id: each.name for each in self._game.characters if viewer.sees(each)}

    def played_by(self, viewer: Viewer) -> list[str]:
        return [each.id for each in self._game.creatures.values() if viewer.controls(each) and not each.retired]

    @property
    def is_fight(self) -> bool:
        return self._game.table.encounter is not None

    def prompts(self, viewer: Viewer, in_full: bool = False) -> list[SeenPrompt]:
        game = self._look_as(viewer)
        return [
            self._prompt(viewer, prompt, self._creature(viewer, game.creatures[prompt.creature], in_full))
            for prompt in prompts.seen_by_sender(game)
        ]

    def table_offers(self, viewer: Viewer) -> list[Offer]:
        """As in a picture."""
        game = self._look_as(viewer)
        hooks = self.rulebook.hooks.get(("gm_offers", None), []) if viewer.is_gm else []
        return [read_offer(viewer, offer) for _, hook in hooks for offer in hook(game)]

    def date(self, viewer: Viewer) -> Date:
        return today(self._game.table)

    def calendar(self) -> Calendar:
        return CALENDAR.read(self._game.table)

    def treasure(self) -> dict[str, Treasure]:
        """The party's and each character's, by holder. It is the same for every viewer."""
        return hoards(self._game)

    def _work_out(self, work: Callable[..., Any], is_gm: bool, played: frozenset[str], *arguments: Hashable) -> Any:
        """A question holds the viewer's fields, because hashing a `Viewer` takes longer than most recalls."""
        asker, viewer = self._game.sender, Viewer(is_gm, played)
        self._look_as(viewer)
        try:
            return work(self, viewer, *arguments)
        finally:
            self._look_as(asker)

    def _recall_memoized(self, question: Callable[[Game, Creature], T], creature: Creature) -> T:
        if self._game.creatures.get(creature.id) is not creature:
            return question(self._game, creature)
        return cast(T, self.recall(Scene._ask, ONLOOKER, question, creature.id))

    def _ask(self, viewer: Viewer, question: Callable[[Game, Creature], T], creature_id: str) -> T:
        return question(self._game, self._game.creatures[creature_id])

    def _picture(self, viewer: Viewer, in_full: bool) -> TablePicture:
        game = self._look_as(viewer)
        seen = {c.id: self._creature(viewer, c, in_full) for c in game.creatures.values() if viewer.sees(c)}
        return TablePicture(
            session=game.table.session,
            turns_begun=game.table.turns_begun,
            game_minutes=game.table.game_minutes,
            date=self.date(viewer),
            encounter=self._encounter(seen),
            creatures=seen,
            prompts=self.recall(Scene.prompts, viewer, in_full),
            offers=self.recall(Scene.table_offers, viewer) if viewer.is_gm else [],
        )

    def _supplied(self, viewer: Viewer, hook: Hook, creature_id: str) -> list[Panel]:
        return [read_panel(viewer, panel) for panel in hook(self._game, self._game.creatures[creature_id])]

    def _roll_call(self, viewer: Viewer) -> list[Listed]:
        game = self._game
        present = (each for each in game.creatures.values() if not each.retired and each.id not in game.table.absent)
        return [
            Listed(each.id, each.name, each.side, each.state, each.initiative, each.is_character, each.is_hazard)
            for each in (game.combatants if self.is_fight else present)
            if viewer.sees(each)
        ]

    def _look_as(self, viewer: Viewer) -> Game:
        self._game.sender = viewer
        return self._game

    def _encounter(self, seen: dict[str, SeenCreature]) -> SeenEncounter | None:
        if not (encounter := self._game.table.encounter):
            return None
        return SeenEncounter(
            name=encounter.name if self._game.sender.is_gm else "",
            round=encounter.round,
            surprise_round=encounter.surprise_round,
            turn=seen.get(encounter.turn or ""),
            up_next=next((seen[c.id] for c in turn_order.still_to_come(self._game) if c.id in seen), None),
            order=[seen[each] for each in encounter.order if each in seen],
            challenge=_challenge(encounter),
        )

    def _creature(self, viewer: Viewer, creature: Creature, in_full: bool) -> SeenCreature:
        seen = self.recall(Scene._see, _shared(viewer), creature.id, in_full)
        return replace(seen, mine=True) if viewer.controls(creature) and not seen.mine else seen

    def _see(self, viewer: Viewer, creature_id: str, in_full: bool) -> SeenCreature:
        return seen_creature(self._game, viewer, self._game.creatures[creature_id], in_full)

    def _prompt(self, viewer: Viewer, prompt: Prompt, creature: SeenCreature) -> SeenPrompt:
        return SeenPrompt(
            id=prompt.id,
            kind=prompt.kind,
            creature=creature,
            text=viewer.read(prompt.text),
            overdue=self._game.table.turns_begun > prompt.asked_on_turn + 1,
            data={
                name: viewer.read(value) if isinstance(value, str) else value
                for name, value in prompt.data.items()
                if name in prompts.PUBLIC_DATA
            },
            offers=[read_offer(viewer, offer) for offer in prompts.offers(self._game, prompt)],
        )


def _shared(viewer: Viewer) -> Viewer:
    """Creatures look the same to every player, but for which are theirs."""
    return GM if viewer.is_gm else ONLOOKER


def _challenge(encounter: Encounter) -> SeenChallenge | None:
    if not (challenge := encounter.challenge):
        return None
    shown = challenge.model_dump(include={"name", "successes", "successes_needed", "failures", "failures_allowed"})
    return SeenChallenge(**shown, has_turns=not encounter.is_only_a_challenge)


def _weakly(method: Callable[..., T]) -> Callable[..., T]:
    """For what a scene owns. In a cycle, the scene and its table would wait for the garbage collector."""
    weak = cast(Callable[[], Callable[..., T]], WeakMethod(method))
    return lambda *arguments: weak()(*arguments)
