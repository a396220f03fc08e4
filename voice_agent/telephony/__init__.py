"""Twilio's webhooks and media stream."""
