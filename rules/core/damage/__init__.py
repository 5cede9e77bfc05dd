"""Damage, healing and hit points."""

from rules.core.damage.dealing import give_temp_hp

# Released rule modules import this from here.
__all__ = ["give_temp_hp"]
