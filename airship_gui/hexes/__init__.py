"""Hex grid math and sets of hexes."""
