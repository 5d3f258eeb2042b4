"""What players show one another: profiles, links to a pull or a deck, leaderboards and rare pulls."""
