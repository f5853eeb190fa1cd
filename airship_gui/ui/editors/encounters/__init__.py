"""The dialogs for encounter tables."""
