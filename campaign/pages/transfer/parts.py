"""The apps that export their own data, in the order of import. The journal writes files, which cannot roll back."""

from importlib import import_module
from types import ModuleType

from django.conf import settings

_MODULES = {
    "homebrew": "campaign.homebrew.transfer",
    "encounters": "combat.encounters.transfer",
    "books": "campaign.pages.books.transfer",
    "journal": "campaign.journal.transfer",
}
PARTS: dict[str, ModuleType] = {
    name: import_module(module)
    for name, module in _MODULES.items()
    if (settings.BASE_DIR / f"{module.replace('.', '/')}.py").exists()
}
