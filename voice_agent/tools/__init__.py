"""The gate, its breakers, and the tools behind it."""
