from django.urls import path

from turnwright.pages.joining import views

app_name = "joining"
urlpatterns = [
    path("join/<str:code>/", views.join, name="join"),
    path("join/<str:code>/again/", views.ask_back, name="ask_back"),
    path("waiting/<slug:campaign_id>/", views.waiting, name="waiting"),
]
