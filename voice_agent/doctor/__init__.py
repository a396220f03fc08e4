"""Checks a set-up before callers do."""
