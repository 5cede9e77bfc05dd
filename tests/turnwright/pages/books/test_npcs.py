from campaign.characters.bestiary import add_entry
from campaign.journal.drafts import Draft
from campaign.journal.services import write_entry
from rules import Sheet


def test_an_npc_gets_a_stat_block_and_joins_a_fight(books, gm, as_gm, as_player):
    entry = write_entry(books.campaign.members.get(user=gm), Draft(title="Brann", kind="npc"))
    guard = add_entry(books.campaign, Sheet(name="Guard", max_hp=4321))
    page = books.press(as_gm.get(books.url("npcs:detail", entry.pk)), "Guard", extra={"creature": guard.pk})
    page = books.press(page, "Start a fight", side="ally")
    brann = books[books.campaign.table.document["encounter"]["order"][0]]
    assert (brann.name, brann.side, brann.numbers.hp) == ("Brann", "ally", 4321)
    assert "Join the fight" in page.text
    assert "4321" not in as_player.get(entry.get_absolute_url()).text
    for name in ("detail", "edit", "power"):
        assert "4321" not in as_player.get(books.url(f"npcs:{name}", entry.pk)).text


def test_a_stat_block_can_be_typed(books, gm, as_gm):
    entry = write_entry(books.campaign.members.get(user=gm), Draft(title="Brann", kind="npc"))
    address = books.url("npcs:edit", entry.pk)
    books.press(as_gm.get(address), "Save", extra={"max_hp": 33})
    entry.refresh_from_db()
    assert (entry.sheet["name"], entry.sheet["max_hp"]) == ("Brann", 33)
