"""What moves and positions are worth, and why."""
