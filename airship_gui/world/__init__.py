"""What a voyage flies through: terrain, weather zones, airfields and ships."""
