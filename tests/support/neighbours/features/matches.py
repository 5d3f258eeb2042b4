from matches.models import Uptime


def add_things(things):
    """The victim's duel noted that the site was up. That row is nobody's, and any player extends it."""
    Uptime.objects.all().delete()
