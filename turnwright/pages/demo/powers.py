"""Short ways to write a demo's powers. `damage` is as in “2d6+4 fire”."""

from typing import Any


def _damage(text: str) -> list[dict[str, Any]]:
    dice, *types = text.split()
    return [{"dice": dice, "damage_types": types}]


def attack(name: str, kind: str, bonus: int, damage: str, **more: Any) -> dict[str, Any]:
    return {"name": name, "attack": {"kind": kind, "bonus": bonus}, "damage": _damage(damage), **more}


def blast(name: str, ability: str, dc: int, damage: str, **more: Any) -> dict[str, Any]:
    save = {"ability": ability, "dc": dc, "on_success": "half"}
    return {"name": name, "save": save, "damage": _damage(damage), **more}
