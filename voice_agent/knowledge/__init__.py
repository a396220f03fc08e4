"""What the agent knows about the business."""
