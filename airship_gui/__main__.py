"""`python -m airship_gui` is the `airship` command."""

from airship_gui.cli import main

if __name__ == "__main__":
    main()
