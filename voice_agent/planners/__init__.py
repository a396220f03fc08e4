"""What to do next in a call. A planner only proposes."""
