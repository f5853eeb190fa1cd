"""The navigator's panels: nav log, forecast, odds, comparisons and routes."""
