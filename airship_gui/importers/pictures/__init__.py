"""Fitting a hex grid to a picture."""
