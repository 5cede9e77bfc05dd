"""Patterns that tell what part a sentence plays in its card, even when it cannot be read."""

import re

HEADING = (
    r"(?P<name>hit or miss|hit|miss|effect|aftereffect|(?:first )?failed save|failure or success|first failure|failure"
    r"|success)(?::|(?<=first failure)) ?"
)
HEADINGS = {"hit or miss": "always", "effect": "always", "failure or success": "always", "first failure": "failure"}
OTHER_HEADING = r"(?:[a-z0-9' -]{0,40}:|second failure|round \d|[●•])"
PROVISO = r"(?:when |[a-z' -]{1,40} must )[^:]{3,140}: "
"""A monster's trigger or requirement, which the GM has judged by playing the card."""
WHY_IT_IS_PLAYED = (
    r"trigger: .*|when the [a-z -]{2,40} (?:dies|(?:is reduced|drops) to 0 hit points), it (?:explodes|bursts)[a-z ]*"
    r"|each creature [a-z ]{3,80} is targeted once by the following effect"
)
AN_ASIDE = r"advantage on th\w+ save|(?:spell|effect) (?:fails|ends)|\balready\b|by \d+ or more|to 0 hit points"
"""An “if” that makes an exception, and that the next sentence does not go on from."""
SPARES = r", .*\b(?:isn't|is not|aren't) (?:{condition}|knocked prone)"
LISTED = re.compile(r"\d{1,2}[.:]|[|●•]|- ")
TITLE = re.compile(r"[A-Z][\w'/-]*(?: (?:[A-Z\d][\w'/-]*|of|the|and|or|to)){0,3}\.")
SAVE_LINE = r"(?P<ability>{save}) save: dc ?(?P<dc>\d{1,2})(?:, .*)?"
SECONDARY = r"secondary attack:? (?P<bonus>[+-]\d{1,2}) vs\.? (?P<versus>{defense})[;,:]? ?"
CALLS_FOR_A_ROLL = (
    r"\b(?:makes?|attempts?|succeeds? (?:on|at)|repeats?|uses?) "
    r"(?!(?:the|this|its) save (?:with|auto)|a save against (?:one|an|any|each) (?:effect|condition))"
    r"(?:\S+ ){0,5}?(?:saves?|attacks?|checks?|strikes?)\b|\bsave: dc|\bvs\b"
)
SETS_A_SCENE = (
    r"^(?:in addition, |also, )?(?:when|whenever|each time|at the|as an?|once|after|before|during|the next time"
    rf"|on (?:each|your|its|subsequent|later)|casting th(?:e|is) spell)\b|{CALLS_FOR_A_ROLL}"
    r"|\b(?:that|who) (?:enters?|hits?|attacks?|touch(?:es)?)\b|\b(?:starts?|begins?|ends?) (?:its|their) turn"
)
"""A sentence about another time or another roll, which those after it may belong to."""
AND_SAVES_AGAIN = r",? (?:and|but) (?:it )?(?=(?:repeats the|can (?:repeat the|attempt a {save})) save at)"
A_SAVE = r"\bsave\b(?! dc)"
A_LATER_SAVE = r"save (?:at the (?:start|beginning|end) of|when it (?:comes|approaches|touches)) "
OPENS_A_LIST = (
    r"\bfollowing\b|:$|\b(?:choose|pick|select) one\b(?! (?:creature|ally|enemy|target|willing|humanoid|object))"
)
CHOSEN = (
    r"\byou touch|of your choice|you choose|within range|\bwilling|you can see|adjacent|within \d+|^you (?:and|or)"
    r"|in the (?:area|burst|blast)|^one (?:ally|creature) (?:gains|can|regains)"
)
"""How a card describes those that its player aims it at."""
NAMES_A_BYSTANDER = (
    r"(?:(?!\bthe target\b).){0,200}?"
    r"\b(?:an?|one|another|each|any|all) (?:\w+ )?(?:all(?:y|ies)|enem(?:y|ies)|creatures?)\b"
)
"""Beside an attack, a pronoun that follows may not mean the target."""
ABOUT_ANOTHER = r"\b(?:summons?|animates?|statistics|stat block)\b"
"""The rest of the card describes a creature that it makes."""
RULES_WORDS = (
    r"\d(?![\d,]*[- ](?:foot|feet|miles?)\b)(?!\d)|\b"
    r"(?:{condition}|damage|saves?|(?:dis)?advantage|bonus|penalty|can't|can(?! see| hear)|may|must"
    r"|hit points|attacks?|checks?|push\w*|pull\w*|slides?|shifts?|teleports?|moves?|immune|resistance|speed|actions?"
    r"|reactions?|turn|ends|difficult terrain|obscure\w*|cursed?|dies?|strikes?|if|until"
    r"|surge|gains?|loses?|cover|effects?|unaffected|undead|diseases?|poisons?)\b"
)
"""A sentence with none of these is only description."""
BARE_DAMAGE = r"{amount} (?:{types} )?damage"
