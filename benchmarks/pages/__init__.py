"""How fast the pages are, and what they look like."""
