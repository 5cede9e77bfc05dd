from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.accounts import tokens
from campaign.accounts.forms import CredentialsForm, SignInForm
from campaign.accounts.guesses import rationed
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
        return super().get_context_data(
            open_sign_up=settings.OPEN_SIGN_UP, no_accounts=not User.objects.exists(), **kwargs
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
    if link.user is None:
        return _new_account(request, link)
    if request.method != "POST":
        return render(request, "campaign/accounts/link.html", {"link": link})
    tokens.spend(link)
    sign_in(request, link.user)
    return redirect(link.destination)


def _new_account(request: HttpRequest, link: OneTimeLink | None) -> HttpResponse:
    form = CredentialsForm(User(), posted(request))
    if not form.is_valid():
        return render(request, "campaign/accounts/sign_up.html", {"form": form})
    with transaction.atomic():
        if link:
            tokens.spend(link)
        if not User.objects.with_password().exists():
            OneTimeLink.objects.filter(user=None).delete()  # Each start until now has printed a first-account link.
        user = form.save()
    sign_in(request, user)
    return redirect("accounts:home")
