"""Secrets that stand for a user. Only their digests are stored."""

from hashlib import sha256

from campaign.models import ApiToken, User, random_key


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def new_token(user: User) -> str:
    token = random_key()
    ApiToken.objects.create(user=user, digest=digest(token))
    return token


def user_of_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest(token), is_active=True).first()
