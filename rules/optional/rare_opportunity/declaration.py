from rules.optional.rare_opportunity.survey import survey
from rules.optional.rare_opportunity.training import Options
from rules.optional_rule import Figure, OptionalRule

rule = OptionalRule(
    id="rare-opportunity",
    title="Rare Attacks of Opportunity",
    is_published=True,
    subject="turns",
    games=("dnd5e",),
    summary="Only the trained get an opportunity attack, so fights have more movement.",
    description="""\
A creature under this rule loses the standard opportunity attack, and has only these reactions. Each costs its one
reaction and is one melee weapon attack on the creature that set it off. None cancels anything.

| Reaction | Set off by an enemy within your reach that… |
|---|---|
| Attack of Opportunity | makes a ranged attack, moves, or casts a spell with a somatic or material component |
| Disrupt Prey | does any of those three, and is your hunted prey |
| Stand Still | moves |
| Opportune Backstab | takes a melee hit from your ally, and is still up |

Moving *within* reach is enough. Forced movement, teleporting and Disengage set nothing off.

| Class | Reaction | From level |
|---|---|---|
| Knight, samurai | Attack of Opportunity | 1, without learning it |
| Barbarian, blackguard, dragoon, paladin | Attack of Opportunity | 6 |
| Bard with Blade & Flourish | Attack of Opportunity | 6 |
| Monk | Stand Still | 4 |
| Ranger | Disrupt Prey | 4 |
| Assassin, trickster | Opportune Backstab | 8 |
| Fusilier, and every other class | None | |

Learning one takes the place of a skill point, which the character's ledger records.

Foes have none unless the GM gives one, in a fight or in the bestiary. It suits tough, physical foes: about 4% to 15%
of creatures, and more at high CR.
""",
    rulings=(
        "Only enemies set these off. The original says any creature.",
        "Opportune Backstab needs a target that is still up.",
        "The base exemptions for Disengage, teleporting and forced movement stay.",
        "Several of the classes are not in standard 5e, so the GM can have a character count as one of them.",
    ),
    credit="dnd-ff.com",
    options=Options,
    figures={"reaction_learnt": Figure("Reactions learnt")},
    suggests=("modified-actions",),
    survey=survey,
)
