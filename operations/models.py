from operations.clients.models import Origin, PlayerLink
from operations.desk.models import MassGrant, Removal, Share

__all__ = ["MassGrant", "Origin", "PlayerLink", "Removal", "Share"]
