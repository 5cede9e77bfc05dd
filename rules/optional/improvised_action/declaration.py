from pydantic import Field

from rules.fields import Model
from rules.optional_rule import Figure, OptionalRule


class Options(Model):
    point_buys_action: bool = Field(False, title="The action point also pays for the power’s action")
    own_path_is_class: bool = Field(False, title="A paragon path that you qualify for counts as your class")
    repeat_levels: int = Field(3, ge=0, le=30, title="Warn of a repeat within this many levels")


rule = OptionalRule(
    id="improvised-action",
    title="Improvised Action",
    is_published=True,
    subject="turns",
    games=("dnd4e",),
    summary="Spend an action point to try any stunt, with any encounter attack power as its template.",
    description="""\
Describe a stunt, and borrow any encounter attack power in the game to resolve it. It is not a rule for new players.

**Cost.** Your action point for this encounter, and the power's own action. You never own the power, so it cannot be
recharged.

**Attack bonus.** Your level + 1 for an implement power, or + 3 for a weapon power. Take −2 for each of these: another
class, another power source, another role, a level at least your own, a higher tier, and a tier two higher. A paragon
path is never your class. It matches your source and role only if your main class qualifies for it. Multiclassing never
helps. Ability, proficiency, enhancement and feat bonuses do not apply; situational modifiers do. A natural 20 must
still reach the defense.

**[W]** follows the power's class: d10 for two-handed classes, d8 for mixed or one-handed ones, d6 for restricted ones.
The GM may name another die.

**The power's lines** are rewritten. Damage of dice and an ability modifier becomes dice + half your level. Dice alone
gain a quarter of your level. An ability modifier alone becomes a quarter of your level, at least 1. Outside damage,
the attack's ability modifier is 2 and any other is 1. Riders for a class build are dropped.

**The GM** can veto a use by undoing it, or bar a character. Using the same power again within a few levels brings a
warning, and the advice to learn it.
""",
    credit="From a forum post. Its author is not known.",
    options=Options,
    figures={"improvised": Figure("Stunts improvised")},
    rulings=(
        "Where the original's examples disagree with its text, the text wins.",
        "The action point does not buy the action, and is the encounter's one action point.",
        "Situational modifiers apply. A bonus printed on the power's own attack line does not.",
        "A power with both keywords is a weapon power. With neither, it has +3 against AC and +1 otherwise.",
        "Classes that the original does not name get a weapon die by their fighting style. An unknown class gets d8.",
        "“Every few levels” is 3.",
        "A subclass, such as the slayer, counts its parent class's powers as its own.",
        "In a power with no attack roll, no ability is the attack's, so each modifier outside damage is 1.",
        "A bonus to damage rolls is not itself damage, so an ability modifier there becomes 2 or 1.",
    ),
    characters_only=True,
)
