"""Cameras, buttons, lights, buzzer and display."""
