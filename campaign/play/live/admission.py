"""Whether those who opened a stream may still watch. It takes the same few queries for any number of them."""

from collections import defaultdict
from collections.abc import Collection, Hashable

from django.db.models import Model

from campaign.models import Membership
from campaign.play.live.watchers import Grant, Watcher


def admitted(watchers: Collection[Watcher]) -> dict[Watcher, Membership | None]:
    """The watchers who may still watch, each with their membership as it is now."""
    grants = _still_valid({watcher.grant for watcher in watchers})
    ids = {watcher.member.pk for watcher in watchers if watcher.member}
    members = Membership.objects.filter(user__is_active=True).select_related("user").order_by().in_bulk(ids)
    still: dict[Watcher, Membership | None] = {}
    for watcher in (watcher for watcher in watchers if watcher.grant in grants):
        if watcher.member is None:
            still[watcher] = None
        elif (member := members.get(watcher.member.pk)) and _same_person(member, watcher.member):
            still[watcher] = member
    return still


def _same_person(now: Membership, then: Membership) -> bool:
    """Readmitting a player moves the membership to another account, and a new password ends old sign-ins."""
    return (now.user_id, now.user.password) == (then.user_id, then.user.password)


def _still_valid(grants: set[Grant]) -> set[Grant]:
    wanted: dict[tuple[type[Model], str], list[Hashable]] = defaultdict(list)
    for grant in grants:
        wanted[grant.model, grant.column].append(grant.value)
    return {
        Grant(model, column, value)
        for (model, column), values in wanted.items()
        for value in model._default_manager.filter(**{f"{column}__in": values}).values_list(column, flat=True)
    }
