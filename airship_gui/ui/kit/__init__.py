"""The look, and the small widgets that every panel and dialog is built from."""
