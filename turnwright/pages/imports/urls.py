from django.urls import path

from turnwright.pages.imports import pasting, views

app_name = "imports"
urlpatterns = [
    path("", views.import_page, name="page"),
    path("preview/", views.preview, name="preview"),
    path("paste/", pasting.paste, name="paste"),
    path("paste/read/", pasting.pasted, name="pasted"),
    path("store/", views.store, name="store"),
    path("recent/", views.recent, name="recent"),
    path("recent/<slug:batch>/take-back/", views.take_back, name="take_back"),
    path("open-content/<slug:slug>/", views.open_content, name="open_content"),
    path("licence/<slug:slug>/", views.licence, name="licence"),
]
