"""A telephone receptionist in which code owns every consequence."""
