from django.urls import path

from turnwright.pages.host import backups, page

app_name = "host"
urlpatterns = [
    path("", page.host, name="page"),
    path("invite/", page.invite_gm, name="invite_gm"),
    path("reset-password/", page.reset, name="reset_password"),
    path("revoke-links/", page.revoke_links, name="revoke_links"),
    path("stop/", page.stop, name="stop"),
    path("waiting/", page.waiting, name="waiting"),
    path("backup/", backups.download, name="download"),
    path("restore/", backups.upload, name="upload"),
    path("backups/<str:name>/", backups.restore, name="restore"),
    path("first/<str:secret>/restore/", backups.restore_first, name="restore_first"),
]
