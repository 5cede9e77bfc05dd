from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.journal.drafts import Draft
from campaign.journal.models import Recap
from campaign.journal.services import write_entry
from campaign.play.models import GameSession, LedgerLine, LogEntry, TableRow

SESSIONS, ENTRIES = 200, 50_000


def play_a_session(books):
    books.do("start_session")
    books.fight("Goblin", 2)
    books.do("gain_treasure", coins={"gp": 5})


def copy_rows(model, change, copies):
    """In SQL, because making 50,000 rows through the ORM would take most of the suite's time."""
    table = model._meta.db_table
    columns = [field.column for field in model._meta.fields if not field.primary_key]
    values = ", ".join(change.get(column, f'"{column}"') for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies}) "
            f"""INSERT INTO {table} ("{'", "'.join(columns)}") SELECT {values} FROM copies, {table} """
            f"WHERE session = 2 ORDER BY n, id"
        )
        if connection.vendor == "postgresql":
            # Autovacuum sees no test's rows. Planned for empty tables, a join of these takes many minutes.
            cursor.execute(f"ANALYZE {table}")


def play_for_years(books):
    """Repeats session 2 until there have been 199, with enough entries in each."""
    table = TableRow.objects.get()
    second = LogEntry.objects.filter(session=2)
    length, opening = second.count(), second.earliest("revision").revision
    per_session = ENTRIES // length // (SESSIONS - 3) + 1
    copies, session = per_session * (SESSIONS - 3), f"3 + (n - 1) / {per_session}"
    copy_rows(LogEntry, {"revision": f"revision + n * {length}", "session": session}, copies)
    entry = f"(SELECT id FROM play_logentry WHERE campaign_id = '{table.pk}' AND revision = {opening} + n * {length})"
    copy_rows(LedgerLine, {"entry_id": entry, "session": session}, copies)
    ids, span = dict(LogEntry.objects.values_list("revision", "pk")), per_session * length
    sessions = GameSession.objects.bulk_create(
        GameSession(campaign=books.campaign, number=number, opening_id=ids[first], closing_id=ids[first + span - 1])
        for number, first in enumerate(range(opening + length, max(ids), span), 3)
    )
    Recap.objects.bulk_create(Recap(session=each, text="We won.", published=True) for each in sessions[:-1])
    table.revision, table.document["sessions_played"] = max(ids), SESSIONS - 1
    table.save()


def queries(books, clients, character, entry, last):
    pages = [books.url(name) for name in ("home", "party", "treasure", "ledgers", "sessions", "end_session")]
    pages += [books.url("session", last), books.url("edit_recap", last), books.url("print_character", character)]
    pages += [books.url(name) + "?resource=coins:gp" for name in ("ledgers", "ledger_csv")]
    pages += [books.url("home") + "journal/", entry.get_absolute_url()]
    counts = []
    for client in clients:
        for page in pages:
            with CaptureQueriesContext(connection) as made:
                status = client.get(page).status_code
            counts.append((status, len(made)))
    return counts


def test_two_hundred_sessions_take_as_many_queries_as_two(books, player, as_gm, as_player):
    books.rule("power-recharge")
    a, member = books.character("A", player), books.campaign.members.get(user=player)
    entry = write_entry(member, Draft(title="Mill", text="[[Note 1]]"))
    play_a_session(books)
    books.do("end_session")
    play_a_session(books)
    with_two = queries(books, [as_gm, as_player], a, entry, last=1)
    books.do("end_session")
    play_for_years(books)
    play_a_session(books)
    for number in range(70):
        write_entry(member, Draft(title=f"Note {number}", text="[[Mill]]"))
    assert GameSession.objects.count() == SESSIONS and LogEntry.objects.count() >= ENTRIES
    assert queries(books, [as_gm, as_player], a, entry, last=SESSIONS - 1) == with_two
    assert [status for status, _ in with_two].count(200) == len(with_two) - 2
