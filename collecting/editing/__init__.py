"""The one way in which a game is changed, by the admin, REST and the importers alike."""

from collecting.editing.edit import Edit, editing

__all__ = ["Edit", "editing"]
