"""Keeps open tables true when something changes elsewhere on the site."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from collecting.models import Box, PackType
from tabletop import placing, seating


@receiver(user_logged_in)
def keep_guest_seats(request: HttpRequest, user: User, **signal: Any) -> None:
    if key := request.session.pop(seating.GUEST_KEY, ""):
        seating.hand_over_seats(key, user)


@receiver(user_logged_out)
def end_streams_of_session(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user:
        request.session.flush()  # Django does so after this signal, when a quick page could be back in
        seating.end_streams(user)


@receiver([password_changed, password_reset])
def end_streams_of_other_sessions(user: User, **signal: Any) -> None:
    seating.end_streams(user)


@receiver(post_save, sender=PackType)
@receiver(post_save, sender=Box)
def unshelve_deleted(instance: PackType | Box, **signal: Any) -> None:
    if instance.retired:
        placing.take_off_shelves(instance)
