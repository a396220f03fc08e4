"""Checks the promises from the evidence alone. It shares no logic with the code that it judges."""
