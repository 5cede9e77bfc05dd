from django.urls import path

from turnwright.pages.characters import shapes, views
from turnwright.pages.sheets.views import editing_urls

app_name = "characters"
urlpatterns = [
    path("", views.character_list, name="list"),
    path("new/", views.new_character, name="new"),
    path("<slug:key>/", views.character_detail, name="detail"),
    path("<slug:key>/portrait/", views.portrait, name="portrait"),
    path("<slug:key>/player/", views.choose_player, name="player"),
    path("<slug:key>/shapes/", shapes.choose_shapes, name="shapes"),
    *editing_urls(views.CharacterHolder, "<slug:key>/"),
]
