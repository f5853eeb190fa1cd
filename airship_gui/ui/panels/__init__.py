"""The panels around the map. They read the campaign value and hold no truth of their own."""
