"""What a game with its own client needs: its own players, ways to sign them in, and CORS."""
