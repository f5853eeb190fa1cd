"""The File > Export commands and their dialogs."""
