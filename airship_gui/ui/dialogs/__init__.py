"""Dialogs that the GM asks for."""
