from operations.clients.models import Origin, PlayerLink
from operations.desk.models import MassGrant, Removal, Share
from operations.showing_off.models import Profile, SharedLink, Tally

__all__ = ["MassGrant", "Origin", "PlayerLink", "Profile", "Removal", "Share", "SharedLink", "Tally"]
