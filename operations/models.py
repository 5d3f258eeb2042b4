from operations.desk.models import MassGrant, Removal, Share

__all__ = ["MassGrant", "Removal", "Share"]
