"""The one policy that plays every creature: it makes the move that is worth most for its cost, until none is left."""

from collections.abc import Hashable
from random import Random
from typing import Any

from rules.core import prompts
from rules.game import Game
from rules.mechanics.kinds.cards import hand
from rules.simulation import moves
from rules.simulation.choosing import Choice, Chooser, Turn
from rules.simulation.judgement import Judgement, appeal, kind_of
from rules.simulation.moves import Move
from rules.simulation.plan import Assumptions
from rules.simulation.pretend import PretendTable
from rules.simulation.reactions import Reactions
from rules.simulation.targets import Targets
from rules.simulation.trials import NO_ACTION
from rules.state import Creature, Prompt

MOST_MOVES_IN_A_TURN = 16
MOST_ANSWERS_AT_ONCE = 200


class Players:
    """The players learn as they play, so one instance serves one series of fights, in order."""

    def __init__(self, assumptions: Assumptions) -> None:
        self._assumptions, self.judgement = assumptions, Judgement()
        self._targets, self._reactions = Targets(assumptions, self.judgement), Reactions(self.judgement.scales)
        self._moves: dict[Hashable, list[Move]] = {}
        self.seen: set[tuple[str, str]] = set()
        """By kind of creature: the names of its cards, and of its buttons from house rules."""
        self.used: set[tuple[str, str]] = set()
        self._chooser = Chooser(self.judgement, self._targets, self.seen)

    def take_turn(self, table: PretendTable, actor_id: str, random: Random) -> None:
        self.judgement.meet(table.game)
        turn, begun = self._new_turn(table.game, table.game.creatures[actor_id], random), table.game.table.turns_begun
        for enemy in self._targets.left_behind(table.game, table.game.creatures[actor_id], random):
            table.send({"type": "engage", "actor": actor_id, "target": enemy.id, "engaged": False})
        for _ in range(MOST_MOVES_IN_A_TURN):
            actor = table.game.creatures.get(actor_id)
            if not actor or actor.state != "up" or table.game.table.turns_begun != begun:
                return
            if not (choice := self._chooser.choose(table, actor, self._repertoire(table.game, actor), turn)):
                return
            self._make(table, actor, choice, turn)
            self.answer_prompts(table, random)

    def answer_prompts(self, table: PretendTable, random: Random) -> None:
        for _ in range(MOST_ANSWERS_AT_ONCE):
            if not table.game.table.prompts:
                return
            prompt = table.game.table.prompts[0]
            if not self._answer(table, prompt, random) or prompt in table.game.table.prompts:
                table.send({"type": "dismiss", "prompt": prompt.id})

    def _answer(self, table: PretendTable, prompt: Prompt, random: Random) -> bool:
        game = table.game
        owner, kind = game.rulebook.prompts.get(prompt.kind, (None, None))
        if not kind or not owner or (kind.routine and table.send(prompts.answer_command(prompt))):
            return bool(kind)
        creature = game.creatures[prompt.creature]
        answers = [
            m for offer in prompts.offers(game, prompt)[:-1] if not offer.refusal for m in moves.offer_moves(offer)
        ]
        turn = self._new_turn(game, creature, random)
        choice = self._chooser.choose(table, creature, answers, turn, asked=prompt.kind) if len(answers) > 1 else None
        if choice:
            return self._make(table, creature, choice, turn)
        # A roll that nobody would choose to make, such as a death save, is still owed.
        for move in answers[:1]:
            whom = self._targets.enemies(game, creature, turn.whim) if move.aim == "enemy" else [creature]
            return bool(whom and table.send(move.aimed(creature, whom[:1])))
        return False

    def _new_turn(self, game: Game, actor: Creature, random: Random) -> Turn:
        whim = {each: random.random() for each in game.creatures}
        return Turn(whim, ["flanking"] if self._targets.flanks(game, actor, random) else [])

    def _repertoire(self, game: Game, actor: Creature) -> list[Move]:
        key = kind_of(actor), frozenset(each.name for each in actor.effects if each.mechanics or each.conditions)
        if (found := self._moves.get(key)) is None:
            cards = list(hand(game, actor))
            self.seen |= {(key[0], each.power.name) for each in cards}
            thrifty = actor.with_party and not self._assumptions.dailies
            cards = [c for c in cards if not moves.is_reaction(game, c) and not (thrifty and moves.is_daily(c))]
            cards = [each for each in cards if not (moves.takes_too_long(each) or moves.waits_for_its_moment(each))]
            found = self._moves[key] = [*moves.card_moves(game, actor, cards), *moves.action_moves(game, actor)]
            self.seen |= {(key[0], each.name) for each in found if each.of_a_house_rule}
        return found

    def _make(self, table: PretendTable, actor: Creature, choice: Choice, turn: Turn) -> bool:
        move = choice.move
        command = move.aimed(actor, choice.targets) | ({"situation": turn.situation} if move.is_melee else {})
        if extras := self._extras(table, actor, choice, command):
            command["extras"] = extras
        if not table.send(command):
            turn.done_with.add(move.key)
            return False
        self.used |= {(kind_of(actor), name) for name in (move.name, *extras)}
        turn.attacks += move.aim == "enemy"
        if choice.verdict.cost == NO_ACTION and move.aim != "enemy":
            turn.done_with.add(move.key)
        if move.panel and choice.verdict.saves_up:
            turn.saved_up_at.add(move.panel)
        self.used |= self._reactions.react(table, actor.id)
        return True

    def _extras(self, table: PretendTable, actor: Creature, choice: Choice, command: dict[str, Any]) -> list[str]:
        move, ticked = choice.move, []
        for name in moves.fitting_extras(table.game, actor, move, choice.targets, command.get("situation", [])):
            verdict = self.judgement.known(key := (choice.key, name)) or self.judgement.learn(
                table, key, actor, move, command | {"extras": [name]}
            )
            thrifty = actor.with_party and not self._assumptions.dailies
            if verdict and appeal(verdict, choice.at_stake) > choice.appeal and not (thrifty and verdict.spends):
                ticked.append(name)
        return ticked
