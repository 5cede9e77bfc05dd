from django.urls import path

from turnwright.pages.gm_admin.site import site

urlpatterns = [path("", site.urls)]
