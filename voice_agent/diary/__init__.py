"""Availability and appointments."""
