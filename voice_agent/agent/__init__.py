"""A language model in the loop: it chooses tools, and code does the rest."""
