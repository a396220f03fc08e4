"""The deterministic planner. It needs no model and no key."""
