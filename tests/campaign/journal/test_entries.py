import pytest

from campaign.journal.models import Entry


@pytest.fixture
def editor(url):
    """Opens an entry's form now, and gives a function that saves it later."""

    def open_form(client, entry):
        opened = {field.name: field.value() or "" for field in client.get(url("edit", entry.pk)).context["form"]}
        return lambda **typed: client.post(url("edit", entry.pk), opened | typed)

    return open_form


def titles(client, url, **query):
    return [entry.title for entry in client.get(url("list"), query).context["page"]]


def test_each_audience_reads_only_its_own(write, url, gm, player, as_gm, as_player):
    write(gm, "Open")
    plot, diary = write(gm, "Plot", audience="gm"), write(player, "Diary", audience="private")
    assert (sorted(titles(as_gm, url)), sorted(titles(as_player, url))) == (["Open", "Plot"], ["Diary", "Open"])
    for page in ("entry", "edit"):
        assert as_player.get(url(page, plot.pk)).status_code == as_gm.get(url(page, diary.pk)).status_code == 404


def test_a_player_neither_sees_finds_nor_erases_the_gms_part(write, url, editor, gm, as_gm, as_player):
    brann, mill = write(gm, "Brann", text="A smith.", gm_text="A vampire of the [[Mill]]."), write(gm, "Mill")
    for address in (url("entry", brann.pk), url("edit", brann.pk), url("list")):
        assert "vampire" not in as_player.get(address).text
    assert (titles(as_player, url, q="vampire"), titles(as_gm, url, q="vampire")) == ([], ["Brann"])
    assert "Brann" not in as_player.get(url("entry", mill.pk)).text and "Brann" in as_gm.get(url("entry", mill.pk)).text
    editor(as_player, brann)(text="A kind smith.", gm_text="")
    brann.refresh_from_db()
    assert (brann.text, brann.gm_text) == ("A kind smith.", "A vampire of the [[Mill]].")


def test_deleting_ones_entry_leaves_the_gms_part_to_the_gm(write, url, editor, player, as_gm, as_player):
    entry = write(player, "Brann")
    editor(as_gm, entry)(gm_text="A vampire.")
    as_player.post(url("delete", entry.pk))
    assert list(Entry.objects.values_list("audience", "gm_text")) == [("gm", "A vampire.")]


def test_a_player_cannot_hide_or_delete_anothers_entry(write, url, editor, gm, as_player):
    entry = write(gm, "Brann")
    assert editor(as_player, entry)(audience="private").status_code == 400
    as_player.post(url("delete", entry.pk))
    assert Entry.objects.get().audience == "everyone"


def test_a_link_to_a_hidden_entry_looks_like_one_to_nothing(write, url, gm, as_player):
    page = url("entry", write(gm, "Notes", text="[[Lair]]").pk)
    before = as_player.get(page).context["text"]
    write(gm, "Lair", audience="gm")
    assert as_player.get(page).context["text"] == before


def test_links_follow_a_new_title(write, url, editor, gm, as_gm):
    brann, notes = write(gm, "Brann"), write(gm, "Notes", text="We met [[brann]].")
    editor(as_gm, brann)(title="Brann the Red")
    assert f'href="{brann.get_absolute_url()}"' in as_gm.get(url("entry", notes.pk)).text


def test_links_follow_a_title_that_changes_with_its_readers(write, url, editor, gm, as_gm, as_player):
    brann, notes = write(gm, "The traitor", audience="gm"), write(gm, "Notes", text="We met [[The traitor]].")
    editor(as_gm, brann)(title="Brann", audience="everyone")
    assert f'href="{brann.get_absolute_url()}"' in as_player.get(url("entry", notes.pk)).text


def test_a_title_given_while_hiding_an_entry_stays_out_of_public_text(write, editor, gm, as_gm):
    brann, notes = write(gm, "Brann"), write(gm, "Notes", text="[[Brann]]", gm_text="[[Brann]]")
    editor(as_gm, brann)(title="The traitor", audience="gm")
    notes.refresh_from_db()
    assert "traitor" in notes.gm_text and "traitor" not in notes.text


def test_search_ignores_case_and_accents_and_shows_the_line(write, url, gm, as_player):
    write(gm, "Notes", text="Rain.\n\nWe met **Élan** at the [[Mill|old mill]].")
    assert "We met Élan at the old mill." in as_player.get(url("list"), {"q": "ELAN"}).text
    assert titles(as_player, url, q="%") == []


def test_two_edits_at_once_are_both_kept(write, editor, gm, as_gm, as_player):
    entry = write(gm, "Notes", text="One\nTwo")
    by_gm, by_player = editor(as_gm, entry), editor(as_player, entry)
    by_player(text="One\r\nTwo\r\nThree")
    by_gm(text="First\r\nTwo", gm_text="Secret")
    entry.refresh_from_db()
    assert (entry.text, entry.gm_text) == ("First\nTwo\nThree", "Secret")


def test_edits_of_one_line_come_back_with_both_versions(write, editor, gm, as_gm, as_player):
    entry = write(gm, "Notes", text="One")
    by_gm, by_player = editor(as_gm, entry), editor(as_player, entry)
    by_player(text="Theirs")
    page = by_gm(text="Mine")
    assert (page.status_code, page.context["form"]["text"].value()) == (409, "Theirs\nMine")


def test_text_survives_the_entry_being_deleted_meanwhile(write, editor, gm, as_player):
    entry = write(gm, "Notes")
    save = editor(as_player, entry)
    entry.delete()
    assert "An hour of writing" in save(text="An hour of writing").text


def test_a_title_in_use_is_refused_and_the_text_is_kept(write, url, gm, as_player):
    write(gm, "Brann")
    page = as_player.post(url("new"), {"title": "BRANN", "kind": "npc", "audience": "everyone", "text": "Long story"})
    assert page.status_code == 400 and "already has" in page.text and "Long story" in page.text
