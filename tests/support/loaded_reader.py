"""Imported by the process that commands are forked from, so that none has to load the reader again."""

from voice_agent.app.language import load_reader

load_reader()
