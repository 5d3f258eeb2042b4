"""Chances and means as people read them."""

from django import template

from boosters import wording

register = template.Library()

register.filter(wording.percent)
register.filter(wording.one_in)
register.filter(wording.figure)
register.filter(wording.either)
register.filter(wording.size_phrase)
