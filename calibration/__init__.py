"""Makes the mounting table, the drawing and the printable sheets."""
