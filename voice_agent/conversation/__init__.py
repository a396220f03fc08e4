"""One call: commands, state, the reducer, the next step, consent and the ladder. No audio, sockets or SQL."""
