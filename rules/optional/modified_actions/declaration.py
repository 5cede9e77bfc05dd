from collections.abc import Callable
from typing import Any

from pydantic import Field

from rules.command import Result
from rules.core.turns.acts import Act, NamedAction
from rules.fields import Model
from rules.game import Game
from rules.optional_rule import OptionalRule
from rules.state import Creature


class Options(Model):
    focus_stacks: bool = Field(True, title="Focus stacks", description="Two uses of Focus in one turn give +2.")


rule = OptionalRule(
    id="modified-actions",
    title="Modified Action System",
    is_published=True,
    subject="turns",
    games=("dnd5e",),
    summary="Two bonus actions a turn, which pay for movement and for a list of new choices.",
    description="""\
- You have two bonus actions a turn. An action can pay for a bonus action, but never the other way round.
- There is no free movement and no free object interaction. A bonus action moves you up to one of your speeds, and the
  distance may be split around other things. Dash, an action, moves you 1.5 × your speed, rounded down to a square.
- The same spell, or class or monster ability, works only once per turn.
- In a contest you must beat the target. One square is 2 m or 5 ft; the campaign's settings choose which is shown.

At speed 30 ft, an attack and two Strides move 60 ft, three Strides 90 ft, and Dash with two Strides 105 ft.

Each of these costs one bonus action.

| Action | What it does |
|---|---|
| Stride | Walk as far as your speed. |
| Crawl | While prone, move half your walking speed. |
| Drop prone, Stand up | Gain or lose prone. |
| Defend | Once per turn: +1 to AC and saves until your next turn starts. |
| Focus | +1 to your attack rolls for the rest of this turn. |
| Demoralize | Intimidation against Insight within 10 m (25 ft), −4 without a shared language. The target takes −1 \
on d20 rolls and save DCs until its next turn ends. Win or lose, it is immune to yours for 10 minutes. |
| Feint | Acrobatics, Athletics or Deception against Insight, for advantage on your next melee attack on it this turn. |
| Escape | Athletics or Acrobatics against the grapple's DC. Succeed by 10 and you may move a square. Fail by 10 and \
you cannot try again until your next turn. |
| Take cover | Half cover, or three-quarters where the terrain gives half, until you move, attack or fall unconscious. |
| Drink a potion | Drink one that is in your hand. |
| Interact | Handle one object or piece of terrain. |
| Search | Perception for hidden creatures, or Investigation for objects. |
| Avert gaze | Until your next turn: fully (blind toward them, no save against a gaze) or partly (advantage on it). |
| Burrow, Climb, Swim, Fly | Move at that speed. Without one, climb and swim at half your walking speed. |
| Mount or dismount | Get on or off an adjacent creature. |
| Point out | Allies learn where a creature that you see is. |
| Recall knowledge | A check against the GM's DC. |
""",
    rulings=(
        "Movement may be split.",
        "Focus stacks.",
        "The once-per-turn limit spares the actions in this list, and weapon attacks.",
        "Escape's check is a reconstruction: the original's is lost.",
        "Cover can't be taken twice: a second time adds nothing.",
        "A tie in a contest fails.",
    ),
    credit="dnd-ff.com",
    options=Options,
)

IN_VIEW, FOLDED = rule.id, f"{rule.id}-more"
"""The ids of its two panels."""


def bonus_action(
    name: str,
    label: str,
    text: str,
    perform: Callable[[Game, Creature, Act], Result],
    *,
    in_view: bool = False,
    **more: Any,
) -> NamedAction:
    return NamedAction(name, label, "bonus", text, perform, panel=IN_VIEW if in_view else FOLDED, **more)
