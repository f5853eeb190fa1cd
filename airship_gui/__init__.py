"""Airship Navigator: weather, courses and voyages on a hex map."""
