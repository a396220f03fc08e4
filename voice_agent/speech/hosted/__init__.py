"""Recognition and voices from hosted services, with the local models standing by."""
