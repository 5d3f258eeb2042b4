"""Django's SMTP backend, which turns a mail server's failure into a refusal."""

import logging
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.translation import gettext as _

from guards.refusals import Busy

log = logging.getLogger(__name__)


class EmailBackend(smtp.EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except OSError as error:  # which every SMTP error is
            log.error("The mail server did not take a message: %r", error)
            raise Busy(_("The mail could not be sent. Try again later."), retry_after=60) from error
