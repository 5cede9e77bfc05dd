from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.access import user_of
from campaign.accounts.forms import CredentialsForm, TokenForm
from campaign.accounts.sessions import sign_out_everywhere
from campaign.accounts.tokens import new_token
from campaign.web.posting import posted


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    form = CredentialsForm(user_of(request), posted(request))
    if not form.is_valid():
        return _page(request, form=form, new_token=request.session.pop("new_token", None))
    update_session_auth_hash(request, form.save())
    sign_out_everywhere(form.user, keep=request.session.session_key)
    messages.success(request, "Your password is saved. Any other device has been signed out.")
    return redirect("accounts:account")


@login_required
@require_POST
def add_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, token_form=form)
    request.session["new_token"] = new_token(user_of(request), form.cleaned_data["label"])
    return redirect("accounts:account")


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    user_of(request).api_tokens.filter(pk=token_id).delete()
    messages.success(request, "That token no longer works.")
    return redirect("accounts:account")


def _page(request: HttpRequest, **shown: object) -> HttpResponse:
    user = user_of(request)
    blank = {"form": CredentialsForm(user), "token_form": TokenForm(), "tokens": user.api_tokens.all()}
    return render(request, "campaign/accounts/account.html", blank | shown)
