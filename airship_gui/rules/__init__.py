"""The rulebook, dice, and pure functions for each rule topic."""
