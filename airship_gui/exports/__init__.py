"""Pictures, handouts and logs to take away."""
