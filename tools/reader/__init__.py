"""Training and measuring the learned reader."""
