from django.urls import path

from turnwright.pages.transfer import views

app_name = "transfer"

urlpatterns = [
    path("", views.export_page, name="export"),
    path("download/", views.download, name="download"),
]
