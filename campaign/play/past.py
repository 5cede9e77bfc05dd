"""The log as the engine sees it. Nothing is read unless a command looks back."""

from collections.abc import Iterator
from copy import deepcopy

from campaign.play.models import EntryStatus, Kind, LogEntries, LogEntry, TableRow
from campaign.play.patches import revert
from rules.engine.past import Record
from rules.state import FORMAT_VERSION, Document

PAGE = 100


class StoredPast:
    def __init__(self, table: TableRow) -> None:
        self._table = table

    @property
    def _log(self) -> LogEntries:
        return LogEntry.objects.filter(campaign_id=self._table.pk).order_by("-revision")

    def record(self, entry: str) -> Record | None:
        return _record(self._log.called(entry).counting().first())

    def amendment(self, entry: str) -> Record | None:
        since = self._log.filter(revision__gt=int(entry)).counting()
        return _record(since.filter(command__type="amend", events__0__secrets__entry=entry).first())

    def latest(self) -> Record | None:
        return _record(self._log.counting().first())

    def table_before_latest(self) -> Document:
        """If the latest command resolved another again, this is the table from before that one too."""
        document = deepcopy(self._table.document)
        entry = self._log.counting().first()
        while entry:
            revert(document, entry.reverse_patch)
            entry = self._replaced_just_before(entry)
        return document

    def rewind(self) -> Iterator[tuple[Record, Document]]:
        document, counting = deepcopy(self._table.document), None
        for entry in self._log.filter(kind=Kind.COMMAND).exclude(standing=EntryStatus.UNDONE).iterator(PAGE):
            if entry.standing == EntryStatus.COUNTS and counting:
                yield counting, document
            if not (record := _record(entry)):
                return
            revert(document, entry.reverse_patch)
            # The table before an entry is the one from before those that it resolved again.
            counting = record if entry.standing == EntryStatus.COUNTS else counting
        if counting:
            yield counting, document

    def _replaced_just_before(self, entry: LogEntry) -> LogEntry | None:
        if entry.replaces is None:
            return None
        earlier = self._log.filter(kind=Kind.COMMAND, revision__range=(entry.replaces, entry.revision - 1))
        previous = earlier.exclude(standing=EntryStatus.UNDONE).first()
        return previous if previous and previous.revision == entry.replaces else None


def _record(entry: LogEntry | None) -> Record | None:
    if entry is None or entry.format_version != FORMAT_VERSION:
        return None
    dice = [(sides, face) for sides, face in entry.dice]
    return Record(entry.entry_id, entry.command, entry.sent_as, dice, entry.parsed_events)
