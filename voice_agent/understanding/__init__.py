"""Words to commands: the encoder, and a folder for each locale."""
