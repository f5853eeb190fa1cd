"""Encounter tables: what they hold, where they apply, and rolling on them."""
