"""Frames to scenes."""
