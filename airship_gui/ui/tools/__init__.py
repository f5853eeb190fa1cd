"""What the mouse does on the map: one small class a tool."""
