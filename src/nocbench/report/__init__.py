"""The static site: leaderboard, analyses and episode viewer."""
