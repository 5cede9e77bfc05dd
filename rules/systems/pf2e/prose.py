"""How Pathfinder words its cards, for `rules.mechanics.reader`."""

from rules.mechanics.reader.vocabulary import Vocabulary

PROSE = Vocabulary(
    stats={"skill check": [("checks", None)], "land speed": [("speed", None)]},
    synonyms=(
        (r"\b(\d\w*) (?!persistent)bleed damage", r"\1 persistent bleed damage"),
        (r"\bbecomes? (\w+ \d) unless (?:it|they) succeeds? at (an? DC \d+ \w+ save)", r"must succeed at \2 or be \1"),
        (
            r"^The next time you make an attack roll (before the end of your turn), "
            r"roll it twice and use the better result",
            "You have advantage on your next attack roll until the end of your turn",
        ),
        (r"\btemporarily (?=gains?)", ""),
        (r", with no save to end early", ""),
    ),
    open_ended=frozenset({"prone", "frightened", "sickened", "drained", "doomed", "stunned", "wounded", "ongoing"}),
    kinds_of_save=frozenset({"fear", "mental", "emotion", "poison", "disease", "death", "visual", "auditory"}),
    has_degrees=True,
    levels_per_rank=2,
    ignored_lines=r"(?:trigger|requirements?|frequency) |(?:spell effect|effect|aura): [^.]{1,60}$",
)
