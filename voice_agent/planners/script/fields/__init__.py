"""The things that a task can need. Each knows how to hear, forget and ask for itself."""
