"""Playing a voyage: the flight panel, its cards and its log."""
