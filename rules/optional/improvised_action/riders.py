"""Drops what a power gives only to one build of its class, such as “Brutal Scoundrel: …”."""

import re

_BUILD = (
    r"[\w'’ ]+ (?:pact|presence|magic|build|style|talent|spirit|vigor|triumph|wrath|technique|scoundrel|dodger|ruffian"
    r"|sneak|blessing)|(?:rune|covenant|censure|virtue|aegis|mantle|orb|staff|wand|tome) of [\w ]+"
    r"|primal (?:guardian|predator|swarm)|earthstrength|wildblood|lifespirit|stormheart|beast(?: mastery)?"
    r"|bloodbond|spiritbond|bleak disciple|night stalker|centered breath|stone fist|iron soul|[\w ]+ class feature"
)
_PLAIN = (
    r"(?:(?:primary|secondary|tertiary) )?(?:targets?|attack|hit|miss|effect)|aftereffect|level \d+|\d+\w\w level"
    r"|sustain(?: \w+)?|weapon|special|trigger|requirement|critical|sometimes|[\w ]*failed sav[\w ]+|augment \d"
    r"|acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder"
)
_LABEL = re.compile(r"(?:^|(?<=\n)|(?<=[.)] ))(?P<label>[A-Z][\w'’]*(?: [\w'’]+){0,3}): ?")
_IF_YOU_HAVE = re.compile(rf"(?i)\bIf you (?:have|are|use|chose) (?:the |an? )?(?P<label>{_BUILD})\b[^.\n]*\.? ?")
_PROPER_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+ (?:of )?[A-Z][a-z]+")


def without_riders(text: str) -> tuple[str, list[str], list[str]]:
    """The text that is left, the builds whose riders were dropped, and headings that might be a build's."""
    dropped, doubtful, kept, position = [], [], "", 0
    headings = list(_LABEL.finditer(text))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        label = heading["label"]
        if re.fullmatch(_BUILD, label.lower()):
            line_end = text.find("\n", heading.end())
            kept += text[position : heading.start()]
            position = min(following.start() if following else len(text), len(text) if line_end < 0 else line_end)
            dropped.append(label)
        elif not re.fullmatch(_PLAIN, label.lower()) and label.split()[-1][0].isupper():
            doubtful.append(label)
    kept += text[position:]
    for sentence in list(_IF_YOU_HAVE.finditer(kept)):
        if sentence["label"][0].isupper():
            dropped.append(sentence["label"].removesuffix(" class feature"))
            kept = kept.replace(sentence[0], "")
        else:
            doubtful.append(sentence["label"])
    doubtful += [name for name in _PROPER_NAME.findall(kept) if re.fullmatch(_BUILD, name.lower())]
    return "\n".join(filter(None, map(str.strip, kept.split("\n")))), dropped, doubtful
