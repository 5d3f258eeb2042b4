"""Settings for a site whose workers also know the tasks beside this file."""

from cardgame.settings import *  # noqa: F403

CELERY_IMPORTS = ["tests.support.waiting.tasks"]
