"""The tools' pages, left of the map."""
