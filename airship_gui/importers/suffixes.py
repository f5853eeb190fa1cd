"""What maps and pictures are usually called, for file dialogs and drag and drop."""

MAP_SUFFIXES = (".wxx", ".tmx", ".tmj", ".json", ".geojson", ".txt", ".md")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
