"""English: its corpus, its grammars and its wording."""
