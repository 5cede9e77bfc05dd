from django.urls import path

from turnwright.pages.bestiary import views
from turnwright.pages.sheets.views import editing_urls

app_name = "bestiary"
urlpatterns = [
    path("", views.entry_list, name="list"),
    path("new/", views.new_entry, name="new"),
    path("survey/", views.survey, name="survey"),
    path("<int:key>/", views.entry_detail, name="detail"),
    path("<int:key>/portrait/", views.portrait, name="portrait"),
    path("<int:key>/copy/", views.copy, name="copy"),
    path("<int:key>/delete/", views.delete, name="delete"),
    *editing_urls(views.EntryHolder, "<int:key>/"),
]
