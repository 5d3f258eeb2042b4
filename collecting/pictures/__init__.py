"""Cards whose picture is the whole card, and pictures fetched from the addresses in a card list."""
