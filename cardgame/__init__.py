"""Wiring: settings, routes, the Celery app and the server."""

from cardgame.celery import app as celery_app

__all__ = ["celery_app"]
