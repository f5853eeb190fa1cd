"""The open campaign's file."""
