"""Why a file was refused. Each message is a sentence for the person who sent the file."""


class UnreadableFile(ValueError):
    """The file is damaged, ambiguous or of an unknown kind."""


class FileTooLarge(UnreadableFile):
    """The file goes past one of the stated limits."""
