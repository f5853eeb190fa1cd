"""Weather zones on the map."""
