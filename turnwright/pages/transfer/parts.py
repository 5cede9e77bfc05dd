"""The apps that export their own data, in the order of import. The journal writes files, which cannot roll back."""

from types import ModuleType

from campaign.characters import transfer as collections
from campaign.homebrew import transfer as homebrew
from campaign.journal import transfer as journal
from campaign.portraits import transfer as portraits
from combat.encounters import transfer as encounters

PARTS: dict[str, ModuleType] = {
    "homebrew": homebrew,
    "collections": collections,
    "encounters": encounters,
    "portraits": portraits,
    "journal": journal,
}
