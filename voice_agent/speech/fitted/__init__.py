"""Whisper on a CPU, computed only over the speech. The padding that it expects is worked out once."""
