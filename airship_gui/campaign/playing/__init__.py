"""Flying voyages at the table, and taking play back."""
