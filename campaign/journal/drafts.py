"""The parts of an entry that people write."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from campaign.journal.markdown import MAX_TITLE
from campaign.journal.merging import merge
from campaign.journal.models import MAX_TEXT, Audience, Entry, Kind
from rules.fields import Model, one_line, plain_text


def linkable(title: str) -> str:
    if set(title) & set("[]|"):
        raise ValueError("A title cannot hold [, ] or |, because links are written with them")
    return title


Title = Annotated[
    str, StringConstraints(min_length=1, max_length=MAX_TITLE), BeforeValidator(one_line), AfterValidator(linkable)
]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), BeforeValidator(plain_text)]


class Draft(Model):
    title: Title
    kind: Kind = Kind.NOTE
    audience: Audience = Audience.EVERYONE
    text: Text = ""
    gm_text: Text = ""

    @classmethod
    def of(cls, entry: Entry, *, with_gm_part: bool) -> "Draft":
        gm_text = entry.gm_text if with_gm_part else ""
        kind, audience = Kind(entry.kind), Audience(entry.audience)
        return cls.model_construct(title=entry.title, kind=kind, audience=audience, text=entry.text, gm_text=gm_text)

    def combined_with(self, theirs: "Draft", opened: "Draft") -> tuple["Draft", list[str]]:
        """This edit of `opened` together with theirs, and a sentence for each thing that both changed."""
        fields, clashes = {}, []
        for name, label in [("title", "title"), ("kind", "kind"), ("audience", "readers")]:
            base, other, mine = (getattr(draft, name) for draft in (opened, theirs, self))
            fields[name] = other if mine == base else mine
            if len({base, other, mine}) == 3:
                clashes.append(f"They changed the {label} to “{getattr(other, 'label', other)}”.")
        for name, label in [("text", "text"), ("gm_text", "GM-only part")]:
            fields[name], clashed = merge(*(getattr(draft, name) for draft in (opened, theirs, self)))
            if clashed:
                clashes.append(f"You both changed the same lines of the {label}, which now has both versions.")
            if len(fields[name]) > MAX_TEXT:
                clashes.append(f"Together your edits make the {label} longer than {MAX_TEXT:,} characters.")
        return self.model_copy(update=fields), clashes
