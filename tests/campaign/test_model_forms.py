from typing import Annotated, Literal

import pytest
from django import forms
from django.forms import ValidationError
from django.http import QueryDict
from pydantic import Field

from campaign.web.model_forms import PydanticForm
from campaign.web.typed_fields import PairsField, read_number
from rules.fields import Bonus, DiceText, Model, Words


class Options(Model):
    most_points: Annotated[int, Field(ge=1, le=9)] = Field(3, title="Points at most", description="For each hero.")
    bonus: Bonus = 0
    luck_lapses: bool = True
    counts_as: Literal["knight", "trickster"] | None = None
    die: DiceText = "1d6"
    schools: Words = []
    triggers: list[Literal["move", "cast"]] = ["move"]


def test_labels_and_help_come_from_the_model():
    fields = PydanticForm(Options).fields
    assert (fields["most_points"].label, fields["most_points"].help_text) == ("Points at most", "For each hero.")
    assert fields["luck_lapses"].label == "Luck lapses"


def test_typed_text_becomes_tidy_values():
    form = PydanticForm(Options, QueryDict("bonus=%2B3&die=2D6+%2B+3&schools=Fire;+Ice,&counts_as=knight"))
    assert form.is_valid(), form.errors
    assert form.values == {
        "bonus": 3,
        "luck_lapses": False,
        "counts_as": "knight",
        "die": "2d6+3",
        "schools": ["fire", "ice"],
        "triggers": [],
    }


def test_the_models_own_errors_appear_at_their_fields():
    form = PydanticForm(Options, {"most_points": "12", "die": "2d", "bonus": "lots"})
    assert form.errors["most_points"] == ["This should be less than or equal to 9."]
    assert "not a number or dice" in form.errors["die"][0]
    assert form.errors["bonus"] == ["“lots” is not a number."]


def test_an_override_holds_only_what_was_chosen():
    form = PydanticForm(Options, {"luck_lapses": "False"}, values={"bonus": 2}, inherited={"most_points": 5})
    assert form.is_valid(), form.errors
    assert form.values == {"luck_lapses": False}
    assert form.instance.most_points == 5
    assert "Inherit (yes)" in str(form["luck_lapses"])


def test_values_without_a_field_are_kept():
    form = PydanticForm(Options, {"bonus": "1"}, values={"die": "1d8"}, only=["bonus"])
    assert form.is_valid()
    assert form.values == {"bonus": 1, "die": "1d8"}


@pytest.mark.parametrize(
    ("typed", "number"),
    [("+3", 3), ("− 2", -2), ("1/4", 0.25), ("½", 0.5), ("0,125", 0.125), (".5", 0.5), ("1,800", 1800), ("7.0", 7)],
)
def test_numbers_as_people_type_them(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize("typed", ["1/0", "nan", "1e999", "9" * 5000, "two", "1½"])
def test_what_is_not_a_number(typed):
    with pytest.raises(ValidationError):
        read_number(typed)


@pytest.mark.parametrize("typed", ["fire 5, cold 10", "Fire: 5; COLD=10,", "5 fire\n10 cold", "fire+5 , cold + 10"])
def test_pairs_either_way_round(typed):
    assert PairsField().clean(typed) == {"fire": 5, "cold": 10}


def test_no_forms_label_ends_in_a_colon():
    class Plain(forms.Form):
        name = forms.CharField()

    assert Plain()["name"].label_tag() == '<label for="id_name">Name</label>'
