"""One call's events, state and record, and the Protocols of the parts around it."""
