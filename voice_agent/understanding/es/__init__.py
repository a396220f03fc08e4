"""Spanish: so far, only the lines that get a caller to a person or a message."""
