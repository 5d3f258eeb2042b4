"""Lets a page show its reader's suspension."""

from django import template

from collecting.suspensions import suspension_of

register = template.Library()
register.filter(suspension_of)
