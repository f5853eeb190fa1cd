"""QPainter layers shared by the canvas, the player window and exports."""
