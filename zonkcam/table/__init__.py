"""Owns the running game, and joins the parts."""

from zonkcam.table.commands import Button, Command, Reply
from zonkcam.table.subscription import Subscription
from zonkcam.table.table import Table

__all__ = ["Button", "Command", "Reply", "Subscription", "Table"]
