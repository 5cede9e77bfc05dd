"""Clauses that give a condition."""

import re

from rules.mechanics.reader.clauses import Clause, Context, Data, effect, outcome
from rules.mechanics.reader.predicates.patterns import WITHOUT_A_SUBJECT, Said, says

IS = r"(?:is|are|be|becomes?|becoming|falls?|falling|turns|drops?|is knocked|are knocked|be knocked|knocked)"


@says(r"(?:" + IS + r" )?(?P<name>{condition})(?: (?P<value>\d)\b)?"
      r"(?: (?:by|of) (?:you|it|webbing|(?:the|an?) [a-z]+(?: [a-z]+(?= for| until))?)| in [a-z]+(?= for| until))?"
      r"(?: \(escape (?:dc[ =](?P<dc>\d+))?[^()]*\))?"
r"(?: (?:from|by) (?:one of|both) [a-z ]{3,20}?(?=$|,))?")  # fmt: skip
def condition(context: Context, found: re.Match[str]) -> Clause | None:
    known = context.system.condition(found["name"])
    if not known or known.valued != bool(found["value"]) or known.id in ("dying", "concentrating"):
        return None
    data: Data = {"condition": known.id}
    data |= {"value": int(found["value"])} if found["value"] else {}
    data |= {"escape_dc": found["dc"], "note": f"Escape DC {found['dc']}."} if found["dc"] else {}
    return effect(open_ended=known.id in context.system.prose.open_ended or "(escape" in found[0], **data)


@says(
    r"(?:(?:you|{user}) )?(?:knock|render)(?:s|ing)? {them} (?P<name>{condition})(?P<value>)(?P<dc>)",
    r"(?:causing {them} to (?:be|become|fall)|making {them}) (?P<name>{condition})(?: (?P<value>\d)\b)?(?P<dc>)",
    among=WITHOUT_A_SUBJECT,
)
def inflicted(context: Context, found: re.Match[str]) -> Said | Clause | list[Clause] | None:
    return condition(context, found)


@says(r"(?:gains?|suffers?) (?:one|1|a) (?:level of exhaustion|exhaustion level)")
def exhausted(context: Context, found: re.Match[str]) -> Clause | None:
    return outcome("change_condition", condition="exhaustion") if context.system.condition("exhaustion") else None
