"""What the user does beside attacking: a skill check, one of the game's named actions, and a die rolled beforehand."""

from typing import Annotated

from pydantic import Field

from rules.core.attacks.defenses import defense
from rules.core.degrees import Degree, succeeded, words
from rules.core.rolls import call_out, roll_d20
from rules.core.skills.checks import degree_of
from rules.core.turns.acts import Act, named_actions
from rules.errors import Refusal
from rules.fields import Word
from rules.game import Game
from rules.mechanics.formulas import HowMuch
from rules.mechanics.language import AnyWhom, Names, OutcomeBlock, Outcomes, run
from rules.mechanics.occasion import Occasion
from rules.mechanics.targets import ME
from rules.numbers import Quantity, Term
from rules.state import Creature


class SkillCheck(OutcomeBlock):
    """The user rolls once for each recipient, against `dc` or else that creature's defense or save DC."""

    kind = "check"
    sentence = (
        "roll {skill} for {whom}[ against DC {dc}][ against their {versus}][; on a success, {success}]"
        "[; on a critical success, instead {critical_success}][; on a failure, {failure}]"
        "[; on a critical failure, instead {critical_failure}]"
    )

    skill: Word
    dc: HowMuch = 15
    versus: Annotated[Word, Names("defenses")] | None = None
    success: Outcomes = []
    critical_success: Outcomes = Field([], description="Default: as a success.")
    failure: Outcomes = []
    critical_failure: Outcomes = Field([], description="Default: as a failure.")

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if not (me := occasion.me):
            return
        play = occasion.play
        if play and play.called_saves:
            degree, total = play.called_saves.popleft(), None
            game.tell("checked", f"{me}, {occasion.name} on {recipient}: {words(degree)}.", me, degree=degree)
        else:
            degree, total = self._roll(game, occasion, me, recipient)
        if play:
            play.note(recipient, {"degree": degree, "total": total})
        ordinary = self.success if succeeded(degree) else self.failure
        critical = {"critical_success": self.critical_success, "critical_failure": self.critical_failure}
        run(game, occasion.after_roll(recipient, degree), critical.get(degree) or ordinary)

    def _roll(self, game: Game, occasion: Occasion, me: Creature, target: Creature) -> tuple[Degree, int | None]:
        dc = defense(game, target, self.versus, me).total if self.versus else occasion.number(game, self.dc)
        check = Quantity("check", me, self.skill, target, occasion.tags - {"attack"})
        roll = roll_d20(game, check, Term(self.skill.capitalize(), game.system.check_bonus(me, self.skill), "base"))
        degree = degree_of(game, check, roll, dc)
        sums = roll.aside(f" ({roll.total}{(target if self.versus else me).aside(f' against DC {dc}')})")
        text = f"{me}, {occasion.name} on {target}: {words(degree)}{sums}."
        game.tell("checked", text, me, numbers=[roll.explained(occasion.name)], total=roll.guarded, degree=degree)
        return degree, roll.total if roll.is_open or game.sender.is_gm else None


class TakeAction(OutcomeBlock):
    """One of the game's named actions that needs no target, such as `dodge`. It costs nothing more."""

    kind = "act"
    sentence = "{whom} takes the {action} action"

    action: Word

    def briefly(self) -> str:
        return self.action

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if not (action := named_actions(game, recipient).get(self.action)):
            raise Refusal(f"{recipient} has no action called “{self.action}”.")
        if action.perform:
            action.perform(game, recipient, Act(actor=recipient.id, action=action.id))
        else:
            game.tell("acted", f"{recipient}: {action.label}.", recipient, action=action.id)


class FixDie(OutcomeBlock):
    """For a d20 that was rolled beforehand. A die or a total that the sender gave stands."""

    kind = "fix_die"
    sentence = "the next d20 that {whom} rolls for this card shows {face}"

    whom: AnyWhom = ME
    face: HowMuch = 10

    def apply(self, game: Game, occasion: Occasion, recipient: Creature) -> None:
        if not game.command.natural and game.command.total is None:
            call_out(game, None, max(1, min(occasion.number(game, self.face), 20)))
