from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign.accounts.owner import has_owner, owner_required
from campaign.accounts.passwords import reset_password
from campaign.accounts.tokens import LINK_LIFETIME, sign_up_path
from campaign.backups import kept
from campaign.hosting import restoring, stopping
from campaign.models import GUEST, OneTimeLink, User
from campaign.web import addresses
from campaign.web.posting import posted_number
from campaign.web.qr_codes import qr_code


@owner_required
@never_cache
def host(request: HttpRequest) -> HttpResponse:
    origins = addresses.origins_for_others(request)
    shown = {
        "origins": origins,
        "qr_code": qr_code(origins[0]) if origins else "",
        "why_unreachable": addresses.why_unreachable(),
        "data_folder": settings.DATA_DIR,
        "on_postgresql": connection.vendor == "postgresql",
        "daily_backups": settings.DAILY_BACKUPS,
        "backups": kept.newest_first(),
        "last_restore": restoring.last_outcome(),
        "accounts": _other_accounts(),
        "new_link": request.session.pop("new_link", None),
        "days": LINK_LIFETIME.days,
        "unused_links": OneTimeLink.objects.live().count(),
    }
    return render(request, "campaign/host/page.html", shown)


def _other_accounts() -> QuerySet[User]:
    """Not the players who only scanned a code: their GM lets them back in."""
    signs_in = ~Q(username__startswith=GUEST) | Q(pk__in=User.objects.with_password())
    return User.objects.filter(signs_in, is_owner=False).order_by("username")


def _show_link(request: HttpRequest, title: str, path: str) -> HttpResponse:
    request.session["new_link"] = {"title": title, "address": addresses.link_for_others(request, path)}
    return redirect("host:page")


@owner_required
@require_POST
def invite_gm(request: HttpRequest) -> HttpResponse:
    return _show_link(request, "A link that creates an account", sign_up_path())


@owner_required
@require_POST
def reset(request: HttpRequest) -> HttpResponse:
    if not (user := _other_accounts().filter(pk=posted_number(request, "account")).first()):
        messages.error(request, "Choose whose password to reset.")
        return redirect("host:page")
    return _show_link(request, f"A link at which {user.username} chooses a new password", reset_password(user))


@owner_required
@require_POST
def revoke_links(request: HttpRequest) -> HttpResponse:
    OneTimeLink.objects.all().delete()
    messages.success(request, "No earlier link works now.")
    return redirect("host:page")


@owner_required
@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    stopping.ask_to_stop()
    return redirect("host:waiting")


@require_GET
@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """Open to anyone, because the owner's sign-in may not be in the restored data."""
    is_polling = "HX-Request" in request.headers
    if not stopping.is_stopping():
        page = reverse("host:page" if has_owner() else "accounts:home")
        return HttpResponseClientRedirect(page) if is_polling else redirect(page)
    if is_polling:
        return HttpResponse(status=204)
    return render(request, "campaign/host/waiting.html", {"restoring": restoring.is_waiting()})
