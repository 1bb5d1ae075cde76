"""Finding the tray, measured on rendered tables."""
