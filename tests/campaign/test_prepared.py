"""A prepared query gives what its queryset gives."""

import pytest

from campaign.models import Membership, User
from campaign.play.models import TableRow
from campaign.play.services import perform
from campaign.prepared import Prepared, PreparedAmong


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_objects_and_their_related_ones_have_the_same_values(campaign, gm, django_assert_num_queries):
    def query(pk):
        return TableRow.objects.filter(pk=pk).select_related("campaign")

    perform(campaign, gm, {"type": "start_encounter"})
    expected, prepared = query(campaign.pk).get(), Prepared(query)
    with django_assert_num_queries(1):
        table = prepared.first(campaign.pk)
        assert (columns(table), columns(table.campaign)) == (columns(expected), columns(expected.campaign))
    assert prepared.first("unknown") is None


def test_arguments_go_to_their_places_and_stay_values(campaign, gm, player):
    roles = Prepared(
        lambda name, pk: Membership.objects.filter(campaign=pk, user__is_active=True, user__username=name).values_list(
            "role"
        )
    )
    found = [roles.rows(name, campaign.pk) for name in (gm.username, player.username, "' OR '' = '", "%s")]
    assert found == [[("gm",)], [("player",)], [], []]


@pytest.mark.parametrize("number", [0, 1, 3, 4, 5])
def test_a_list_of_any_length_finds_just_its_rows(db, number):
    wanted = [User.objects.create(username=f"user{place}") for place in range(6)][:number]
    among = PreparedAmong(lambda keys: User.objects.filter(pk__in=keys).order_by("pk"))
    assert among.objects([user.pk for user in wanted]) == wanted
