import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnwright.settings")
django_application = get_asgi_application()

# These need Django to be set up.
from campaign.play.live.asgi import LiveStreams  # noqa: E402
from turnwright.body_limit import BodyLimit  # noqa: E402

application = LiveStreams(BodyLimit(django_application))
