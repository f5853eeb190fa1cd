"""The odds of a trip, from many voyages."""
