"""Edits to a campaign. Each gives a new one."""
