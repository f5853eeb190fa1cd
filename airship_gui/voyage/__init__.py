"""The engine: states, prompts, events and the GM's actions."""
