from collecting.inbox.announcing import announce
from collecting.inbox.posting import notify
from collecting.webhooks.models import Webhook
from tests.support.neighbours.features import PRIVATE

# Malformed, so that no request of the walk makes the site look up or call any host.
ADDRESS = f"{PRIVATE} webhook"
IDS = {"webhooks/webhook": "webhook", "deliveries/delivery": "delivery", "announcements/announcement": "news"}
BODIES = {
    ("post", "/webhooks/"): {"url": "no address"},
    ("patch", "<int:webhook>/"): {"enabled": False},
    ("post", "/announcements/"): {"title": "Taken"},
}
OWNER_MODELS = ["Webhook", "Delivery"]
OWNER_WORDS = ["webhook"]


def add_things(things):
    webhook = Webhook.objects.create(game=things.game, url=ADDRESS, secret=ADDRESS, after=0)
    things.webhook, things.delivery = webhook.pk, webhook.deliveries.create(status="failed").pk
    things.news = announce(things.game, None, "Welcome").pk
    notify(things.wallet, f"{PRIVATE} notice")
