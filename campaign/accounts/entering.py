from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.access import user_of
from campaign.accounts import tokens
from campaign.accounts.forms import CredentialsForm, SignInForm
from campaign.accounts.guesses import rationed
from campaign.accounts.owner import make_owner
from campaign.hosting.restoring import last_outcome
from campaign.models import OneTimeLink, User
from campaign.web.posting import posted
from rules import NotYours


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "campaign/accounts/sign_in.html"
    next_page = "accounts:home"

    def get_context_data(self, **kwargs: object) -> dict[str, object]:
        no_accounts = not User.objects.exists()
        failed_restore = last_outcome() if no_accounts else ""
        return super().get_context_data(
            open_sign_up=settings.OPEN_SIGN_UP, no_accounts=no_accounts, failed_restore=failed_restore, **kwargs
        )


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        raise NotYours("Accounts here are by invitation. Ask your GM for the table’s link, or the host for your own.")
    return _new_account(request, None)


@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST spends a link, because chat apps and browsers open links to preview them."""
    with rationed(request, secret):
        link = tokens.find_link(secret)
    if link.makes_owner and User.objects.with_password().filter(pk=request.user.pk or 0).exists():
        return _become_owner(request, link)
    if link.user is None:
        return _new_account(request, link)
    if request.method != "POST":
        return render(request, "campaign/accounts/link.html", {"link": link})
    tokens.spend(link)
    sign_in(request, link.user)
    return redirect(link.destination)


def _become_owner(request: HttpRequest, link: OneTimeLink) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaign/accounts/become_owner.html")
    with transaction.atomic():
        tokens.spend(link)
        make_owner(user_of(request))
    return redirect("host:page")


def _new_account(request: HttpRequest, link: OneTimeLink | None) -> HttpResponse:
    form = CredentialsForm(User(), posted(request))
    if not form.is_valid():
        shown = {
            "form": form,
            "link": link,
            "is_new_install": not User.objects.exists(),
            "has_passwords": User.objects.with_password().exists(),
        }
        return render(request, "campaign/accounts/sign_up.html", shown)
    with transaction.atomic():
        if link:
            tokens.spend(link)
        user = form.save()
        if link and link.makes_owner:
            make_owner(user)
    sign_in(request, user)
    return redirect("accounts:home")
