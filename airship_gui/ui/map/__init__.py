"""The GM's map and its tools."""
