"""The question that the preview asks where both the file and someone here changed a thing, and its answers."""

from dataclasses import dataclass

from django.http import QueryDict

from campaign.characters.merging import ABSENT
from campaign.characters.reimporting import Choices, Clash
from campaign.characters.sheets.changes import place_in_words, value_in_words

_FIELD = "clash:"
_THE_REST = "rest"
_MOST_ASKED = 300


@dataclass(frozen=True)
class Question:
    name: str
    about: str
    here: str
    in_file: str
    suggests_file: bool = False


def questions_about(clashes: list[Clash], system: str, *, name_each_sheet: bool = False) -> list[Question]:
    questions = [
        Question(
            _FIELD + clash.id,
            (f"{clash.row}, " if name_each_sheet else "") + place_in_words(clash.difference.path, system),
            "it removed" if clash.difference.ours is ABSENT else value_in_words(clash.difference.ours),
            "remove it" if clash.difference.theirs is ABSENT else value_in_words(clash.difference.theirs),
            clash.suggests_file,
        )
        for clash in clashes[:_MOST_ASKED]
    ]
    if rest := len(clashes) - len(questions):
        questions.append(Question(_FIELD + _THE_REST, f"The other {rest:,}", "as they are", "as it has them"))
    return questions


def choices_in(data: QueryDict) -> Choices:
    """A clash that nobody was asked about keeps what is here."""
    answers = {name.removeprefix(_FIELD): data[name] == "file" for name in data if name.startswith(_FIELD)}
    return Choices(answers, others=answers.get(_THE_REST, False))
