"""One reader for each other tool's map format."""
