MAX_DECKS = 100  # of one player in one game
MAX_NAME = 100
MAX_CARDS = 1_000  # in a draft: twice the largest deck that a game may ask for
MAX_TEXT = 100_000  # characters of a pasted list
MAX_LINES = 2_000
