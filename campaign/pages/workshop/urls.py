from django.urls import path

from campaign.pages.workshop import shelf

app_name = "workshop"

urlpatterns = [
    path("", shelf.shelf, name="list"),
    path("<slug:rule_id>/download/", shelf.download, name="download"),
    path("<slug:rule_id>/delete/", shelf.delete, name="delete"),
    path("<slug:rule_id>/restore/", shelf.restore, name="restore"),
]
