"""The voice-agent command."""
