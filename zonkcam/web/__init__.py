"""The pages: the scoreboard on every phone, and the games played."""
