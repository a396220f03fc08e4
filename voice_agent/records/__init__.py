"""Looking after what is stored: backups, moving it, how long it is kept, and a caller's rights."""
