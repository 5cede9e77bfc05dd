"""Imports every module of the language, so that its blocks join their families. There is no list of them to keep."""

from importlib import import_module
from pkgutil import walk_packages

from rules import mechanics
from rules.mechanics.kinds.triggers import watch_every_event


def load_blocks() -> None:
    """Called once the games are imported, since they can add blocks of their own."""
    for module in walk_packages(mechanics.__path__, f"{mechanics.__name__}."):
        import_module(module.name)
    watch_every_event()
