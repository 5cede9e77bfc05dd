from axes.utils import reset
from django.db import transaction

from campaign.accounts.sessions import sign_out_everywhere
from campaign.accounts.tokens import sign_in_path
from campaign.models import User


@transaction.atomic
def reset_password(user: User) -> str:
    """Gives the path of a one-time link at which they choose a new one."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    user.links.all().delete()
    sign_out_everywhere(user)
    reset(username=user.username.lower())
    return sign_in_path(user, "/account/")
