"""Opens a stored table and gives each creature its sheet."""

from rules.engine.hoard import bring_starting_treasure
from rules.engine.upgrades import is_older, upgrade
from rules.errors import Refusal
from rules.rulebook import Rulebook
from rules.state import FORMAT_VERSION, Creature, Document, Table


def load_table(document: Document, rulebook: Rulebook) -> Table:
    """A character that the table has not met yet takes its seat fully rested, and joins a running encounter."""
    if is_older(document):
        document = upgrade("table", document, document["version"])
    if document.get("version") != FORMAT_VERSION:
        raise Refusal("This table was saved by a newer version of Turnwright.")
    table = Table.model_validate(document)
    seated = {}
    for character_id, sheet in rulebook.characters.items():
        if character_id not in table.creatures and table.encounter:
            table.encounter.order.append(character_id)
        seated[character_id] = table.creatures.get(character_id) or Creature(id=character_id)
        shape = seated[character_id].shape
        seated[character_id].sheet = rulebook.in_shape(character_id, shape) if shape else sheet
        if character_id not in table.creatures:
            bring_starting_treasure(seated[character_id], rulebook.system)
            seated[character_id].resources |= {"xp": sheet.starting_xp} if sheet.starting_xp else {}
    for creature in sorted(table.creatures.values(), key=lambda creature: creature.arrival):
        if creature.sheet_key:
            creature.sheet = rulebook.copied_sheets[creature.sheet_key]
            seated[creature.id] = creature
    table.creatures = seated
    return table


def sheet_keys(document: Document) -> list[str]:
    """The copied sheets that a rulebook needs for this table."""
    return [creature["sheet_key"] for creature in document.get("creatures", {}).values() if "sheet_key" in creature]
