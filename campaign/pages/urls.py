"""One line for each area. Every area has its own namespace, as in `bestiary:list`."""

from django.urls import URLResolver

urlpatterns: list[URLResolver] = []
