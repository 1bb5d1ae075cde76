"""The game and its log under strain: kills, size, limits and fuzzed input."""
