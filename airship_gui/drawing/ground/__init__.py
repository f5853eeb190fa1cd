"""Terrain, pictures, rivers and roads, drawn into cached tiles."""
