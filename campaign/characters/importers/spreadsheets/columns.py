"""The fields that a column can hold, and the headers that people give them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from campaign.characters.importers.values import ABILITIES

# Each field has a label, then its usual headers, best first.
_CREATURE = {
    "name": (
        "Name",
        "name,character name,character,monster name,monster,creature name,creature,npc,pc,hero,players",
    ),
    "max_hp": (
        "Hit points",
        "max hp,hp max,maximum hp,max hit points,hit point maximum,hp,hit points,max health,health,average hp,avg hp",
    ),
    "level": ("Level or challenge rating", "level,lvl,lv,cr,challenge rating,challenge"),
    "ac": ("Armor Class", "ac,armor class,armour class,armor,armour"),
    "fortitude": ("Fortitude", "fortitude,fort,fortitude defense,fortitude save,fort save"),
    "reflex": ("Reflex", "reflex,ref,reflex defense,reflex save,ref save"),
    "will": ("Will", "will,will defense,will save"),
    "initiative": (
        "Initiative bonus",
        "initiative bonus,initiative mod,initiative modifier,init bonus,init mod,init,initiative",
    ),
    "perception": ("Perception", "perception"),
    "speeds": ("Speed", "speed,speeds,spd,movement"),
    "class": ("Class", "class"),
    "ancestry": ("Ancestry", "ancestry,race,species,origin"),
    "role": ("Role", "role"),
    "rank": ("Rank", "rank,group role"),
    "size": ("Size", "size"),
    "creature_type": ("Type", "type,creature type,monster type"),
    "side": ("Character or creature", "pc npc,pc or npc,is pc,is player,side"),
    "xp": ("XP (a foe’s worth, or a character’s own)", "xp,exp,experience"),
    "surges": ("Healing surges", "surges,healing surges,surges per day,recoveries"),
    "action_points": ("Action points", "action points"),
    "saves": ("Saving throws", "saving throws,saves"),
    "skills": ("Skills", "skills"),
    "resistances": ("Resistances", "resistances,resistance,resistance to,resist,damage resistances"),
    "vulnerabilities": (
        "Vulnerabilities",
        "vulnerabilities,vulnerability to,vulnerable,weaknesses,damage vulnerabilities",
    ),
    "immunities": ("Immunities", "immunities,immunity,immunity to,immune,damage immunities"),
    **{key: (name.title(), f"{key},{name},{key} score,{name} score,{key} mod") for key, name in ABILITIES.items()},
    "attack_bonus": ("Attack bonus", "attack bonus,to hit,attack mod,attack modifier,atk bonus,hit bonus"),
    "attack": ("Attack", "attack,atk,weapon,attacks"),
    "damage": ("Damage", "damage,dmg,attack damage"),
    "attacks": ("Number of attacks", "num attacks,number of attacks,no of attacks,attack count,multiattack"),
    "spell_dc": ("Save DC", "save dc,spell save dc,spell dc,dc"),
    "spell_attack": ("Spell attack bonus", "spell attack,spell attack bonus"),
    "regeneration": ("Regeneration", "regeneration,regen"),
    "traits": ("Traits", "traits,special abilities,features,special,abilities"),
    "aura": ("Aura", "aura"),
    "notes": ("Notes", "notes,note,description"),
}
_POWER = {
    "name": ("Name", "name,power name,power,attack name"),
    "usage": ("Usage", "frequency,usage,power usage,recharge"),
    "class": ("Class or list", "class,list,discipline"),
    "path": ("Paragon path", "path,paragon path"),
    "source": ("Kind of list", "source"),
    "level": ("Level", "level,lvl,tier"),
    "category": ("Attack or utility", "category,power type"),
    "keywords": ("Keywords", "keywords,tags"),
    "cost": ("Action", "action,action type"),
    "kind": ("Kind of attack", "type,attack type"),
    "range": ("Range", "range"),
    "target": ("Target", "target,targets,range details"),
    "trigger": ("Trigger", "trigger"),
    "attack": ("Attack", "attack,attack bonus,to hit,bonus"),
    "versus": ("Defense", "defense,defence,versus,vs"),
    "hit": ("Hit", "hit,damage"),
    "miss": ("Miss", "miss"),
    "effect": ("Effect", "effect"),
    "requirement": ("Requirement", "requirement,requirements,rider"),
    "special": ("Special", "special"),
    "secondary attack": ("Secondary attack", "secondary attack"),
    "higher levels": ("At higher levels", "boost"),
    "sustain action": ("Action to sustain", "maintain action,sustain action"),
    "sustain": ("Sustain", "sustain,maintain text"),
}


def plain_header(header: str) -> str:
    words = re.sub(r"\(.*", "", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", header[:80]))
    return " ".join(re.findall(r"[a-z]+|\d+", unicodedata.normalize("NFKC", words).lower()))


@dataclass(frozen=True)
class Layout:
    fields: Mapping[str, tuple[str, str]]

    @property
    def labels(self) -> dict[str, str]:
        return {field: label for field, (label, _) in self.fields.items()}

    def match(self, headers: list[str]) -> dict[str, str]:
        """By header, the field that it holds. Where two could hold a field, the better name takes it."""
        by_name = {plain_header(header).replace(" ", ""): header for header in reversed(headers)}
        matched = {}
        for field, (_, names) in self.fields.items():
            if header := next(filter(None, (by_name.get(name) for name in names.replace(" ", "").split(","))), None):
                matched[header] = field
        return matched


CREATURES, POWERS = Layout(_CREATURE), Layout(_POWER)


def power_columns(headers: list[str]) -> dict[str, str]:
    """Headers such as “Power 2 - Name” and “Attack 1 damage”, as fields such as “power 2 name”."""
    matched = {}
    for header in headers:
        found = re.fullmatch(r"(?:power|attack|action) (\d{1,2}) ?(.*)", plain_header(header))
        if found and (field := next(iter(POWERS.match([found[2] or "name"]).values()), None)):
            matched[header] = f"power {found[1]} {field}"
    return matched


def power_label(field: str) -> str:
    _, position, part = field.split(" ", 2)
    return f"Power {position}: {POWERS.labels[part].lower()}"
