"""For an ASGI server of your own, where clients poll for live events. `serve` uses cardgame/serving/."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardgame.settings")

application = get_asgi_application()
