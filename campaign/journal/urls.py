from django.urls import path

from campaign.journal.views import entries, handouts, pictures

app_name = "journal"
urlpatterns = [
    path("", entries.index, name="list"),
    path("new/", entries.new, name="new"),
    path("pictures/<slug:picture_id>/", pictures.show, name="picture"),
    path("pictures/<slug:picture_id>/remove/", pictures.remove, name="remove_picture"),
    path("<slug:entry_id>/", entries.read, name="entry"),
    path("<slug:entry_id>/edit/", entries.edit, name="edit"),
    path("<slug:entry_id>/delete/", entries.delete, name="delete"),
    path("<slug:entry_id>/show/", handouts.show_to_the_table, name="show"),
    path("<slug:entry_id>/pictures/", pictures.add, name="add_picture"),
]
