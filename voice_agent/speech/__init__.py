"""Turn-taking, hearing, speaking and the model files."""
