from django.urls import path

from turnwright.pages.workshop import editor, shelf
from turnwright.pages.workshop.impact.views import impact

app_name = "workshop"

urlpatterns = [
    path("", shelf.shelf, name="list"),
    path("new/", editor.new, name="new"),
    path("<slug:rule_id>/copy/", editor.new, name="copy"),
    path("<slug:rule_id>/edit/", editor.edit, name="edit"),
    path("<slug:rule_id>/impact/", impact, name="impact"),
    path("<slug:rule_id>/download/", shelf.download, name="download"),
    path("<slug:rule_id>/delete/", shelf.delete, name="delete"),
    path("<slug:rule_id>/restore/", shelf.restore, name="restore"),
]
