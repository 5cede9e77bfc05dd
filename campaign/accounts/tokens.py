"""Secrets that stand for a user. Only their digests are stored."""

from datetime import timedelta
from hashlib import sha256

from django.urls import reverse
from django.utils import timezone

from campaign.models import ApiToken, OneTimeLink, User, random_key
from rules import Unknown

LINK_LIFETIME = timedelta(days=7)
SPENT = "This link has been used or has expired. Sign in, or ask the host for a new one."


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def new_token(user: User, label: str = "") -> str:
    token = random_key()
    ApiToken.objects.create(user=user, digest=digest(token), label=label)
    return token


def user_of_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest(token), is_active=True).first()


def sign_in_path(user: User, destination: str = "/") -> str:
    return _link(user, destination)


def sign_up_path() -> str:
    return _link(None, "/")


def owner_path() -> str:
    """Whoever follows it owns the server, with the account that they have or a new one."""
    return _link(None, "/", makes_owner=True)


def _link(user: User | None, destination: str, makes_owner: bool = False) -> str:
    secret, expires = random_key(), timezone.now() + LINK_LIFETIME
    OneTimeLink.objects.create(
        digest=digest(secret), user=user, destination=destination, makes_owner=makes_owner, expires=expires
    )
    return reverse("accounts:link", args=[secret])


def find_link(secret: str) -> OneTimeLink:
    if not (link := OneTimeLink.objects.live().select_related("user").filter(digest=digest(secret)).first()):
        raise Unknown(SPENT)
    return link


def spend(link: OneTimeLink) -> None:
    """Of two requests that arrive together, only one deletes the row."""
    deleted, _ = OneTimeLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Unknown(SPENT)
