"""A finished run of Fetch pictures."""

from collecting.pictures.models import PictureFetch

DESIGN_MODELS = ("PictureFetch",)
BODIES = {("put", "attributes/"): {"attributes": [{"name": "health", "hidden": True}]}}


def add_things(things):
    PictureFetch.objects.create(game=things.game, total=1, status=PictureFetch.Status.FINISHED)
