from django.urls import path

from combat.panels.improvised_action import views

app_name = "improvised_action"
urlpatterns = [
    path("builder/", views.builder, name="builder"),
    path("library/", views.library, name="library"),
    path("drafts/", views.drafts, name="drafts"),
    path("pick/", views.pick, name="pick"),
    path("card/", views.card, name="card"),
]
