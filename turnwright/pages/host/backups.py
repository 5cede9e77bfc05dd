from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import messages
from django.core.files.storage import FileSystemStorage
from django.core.management import CommandError
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaign.accounts import tokens
from campaign.accounts.guesses import rationed
from campaign.accounts.owner import owner_required
from campaign.backups import kept
from campaign.backups.backup import write_archive
from campaign.backups.restore import check_backup, contents_of
from campaign.hosting.restoring import ask_to_restore
from campaign.models import Campaign, User, random_id
from rules import NotYours, Refusal

CHUNK = 1024 * 1024


@owner_required
@require_GET
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (`_chunks` closes it)
    write_archive(file)
    headers = {
        "Content-Disposition": f'attachment; filename="turnwright-{timezone.now():%Y-%m-%d}.zip"',
        "Content-Length": str(file.tell()),
    }
    return StreamingHttpResponse(_chunks(file), content_type="application/zip", headers=headers)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, a `FileResponse` would read the whole file into memory."""
    with file:
        file.seek(0)
        while chunk := await sync_to_async(file.read)(CHUNK):
            yield chunk


@owner_required
@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    backup = _keep_upload(request)
    return redirect("host:restore", backup.name) if backup else redirect("host:page")


@owner_required
@never_cache
def restore(request: HttpRequest, name: str) -> HttpResponse:
    backup = kept.named(name)
    try:
        contents = contents_of(backup)
    except CommandError as error:
        raise Refusal(str(error)) from error
    if request.method != "POST":
        shown = {"name": name, "contents": contents, "campaigns": Campaign.objects.all()}
        return render(request, "campaign/host/restore.html", shown)
    ask_to_restore(backup)
    return redirect("host:waiting")


@require_POST
def restore_first(request: HttpRequest, secret: str) -> HttpResponse:
    """On a new install, in place of the first account. There is nothing to lose, so it does not ask."""
    with rationed(request, secret):
        link = tokens.find_link(secret)
    if not link.makes_owner or User.objects.exists():
        raise NotYours("This server is in use. Its owner can restore a backup on the Host page.")
    if not (backup := _keep_upload(request)):
        return redirect("accounts:link", secret)
    ask_to_restore(backup)
    return redirect("host:waiting")


def _keep_upload(request: HttpRequest) -> Path | None:
    """Each has a new name, so that an old page never confirms a file that it did not describe."""
    if not (file := request.FILES.get("backup")):
        messages.error(request, "Choose a backup file first.")
        return None
    try:
        check_backup(file, file.name or "That file")
    except CommandError as error:
        messages.error(request, str(error))
        return None
    for earlier in kept.folder().glob("uploaded-*.zip"):
        earlier.unlink(missing_ok=True)
    return kept.folder() / FileSystemStorage(kept.folder()).save(f"uploaded-{random_id()}.zip", file)
