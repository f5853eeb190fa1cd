"""Bringing in another tool's map, or a picture as the map."""
