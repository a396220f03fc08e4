"""Turns, the read-back and how a call ends."""
