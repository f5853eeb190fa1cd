"""Game facts as people read them: dates, distances, weather, rolls, logs, plans, odds and rules."""
