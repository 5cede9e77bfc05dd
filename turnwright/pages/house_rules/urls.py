from django.urls import path

from turnwright.pages.house_rules import views

app_name = "house_rules"

urlpatterns = [
    path("", views.rule_list, name="list"),
    path("<slug:rule_id>/", views.rule_page, name="rule"),
]
