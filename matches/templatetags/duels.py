from django import template

from matches.duels.playing import duel_to_announce

register = template.Library()
register.simple_tag(duel_to_announce)
