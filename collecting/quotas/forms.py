"""The figures that staff give one account."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from collecting.models import Quota

LARGEST = 10**9


class QuotaForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, default in settings.QUOTAS.items():
            self.fields[name] = forms.IntegerField(
                label=Quota.label_of(name),
                required=False,
                min_value=0,
                max_value=LARGEST,
                help_text=_("Empty: the site's %s.") % f"{default:,}",
            )
