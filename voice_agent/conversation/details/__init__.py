"""Each detail that a task can need: how a command changes it, and what it takes to settle it."""
