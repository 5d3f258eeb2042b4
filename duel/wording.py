def gettext_noop(text: str) -> str:
    """Marks text for `makemessages` without Django. The page that shows it translates it."""
    return text
