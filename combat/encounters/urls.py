from django.urls import path

from combat.encounters import views

app_name = "encounters"
urlpatterns = [
    path("", views.encounter_list, name="list"),
    path("new/", views.new, name="new"),
    path("<int:key>/", views.edit, name="edit"),
    path("<int:key>/add/<int:entry>/", views.add, name="add"),
    path("<int:key>/remove/<int:group>/", views.remove, name="remove"),
    path("<int:key>/start/", views.start, name="start"),
    path("<int:key>/copy/", views.copy, name="copy"),
    path("<int:key>/delete/", views.delete, name="delete"),
]
