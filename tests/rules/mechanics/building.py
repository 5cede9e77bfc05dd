"""Mechanics as a file would hold them."""

DAGGER = {
    "name": "Dagger",
    "attack": {"bonus": 7},
    "keywords": ["weapon", "finesse"],
    "damage": [{"dice": "1d4+4", "damage_types": ["piercing"]}],
}
ONES = [1] * 40


def block(kind, **fields):
    return {"kind": kind, **fields}


def power(name, *then, card=(), **fields):
    return {"name": name, "mechanics": [block("card", then=list(then), **dict(card))], **fields}


def trait(name, *mechanics):
    return {"name": name, "mechanics": list(mechanics)}


def damage(amount, *types):
    return [{"amount": amount, "damage_types": list(types)}]


def duel(t, hero=(), foe=()):
    ansa, thing = t.character("Ansa", **dict(hero)), t.foe("Ditch Thing", **dict(foe))
    t.begin(ansa, thing)
    return ansa, thing


def play(t, actor, card, target=None, *called, **fields):
    aimed = {"target": target} if target else {}
    return t.do("play_card", actor=actor, card=card, called=list(called), **{"dice": ONES, **aimed, **fields})


def wounds(t, creature):
    return t[creature]["max_hp"] - t[creature]["hp"]
