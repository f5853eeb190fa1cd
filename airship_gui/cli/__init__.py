"""The `airship` command. Each module here loads the program's weight only once its command is run."""

import atexit
import difflib
import gc
import io
import os
import sys
from collections.abc import Collection
from contextlib import redirect_stdout
from pathlib import Path

from airship_gui.cli.terminal import warn, write_now
from airship_gui.errors import Refusal


def _campaign_to_open(words: list[str], commands: Collection[str]) -> Path | None:
    if not words:
        return None
    path = Path(words[0])
    if len(words) == 1 and os.path.lexists(path):
        return path
    if words[1:2] and words[1] in commands:
        raise Refusal(f"The command comes first: airship {words[1]} {words[0]}")
    if path.name == words[0] and not path.suffix:
        near = difflib.get_close_matches(words[0].lower(), commands, 1)
        hint = f"Did you mean “{near[0]}”?" if near else f"The commands are {', '.join(commands)}."
        raise Refusal(f"There is no command or file called “{words[0]}”. {hint}")
    if len(words) > 1:
        raise Refusal("The window opens one campaign and takes no options. See airship --help.")
    raise Refusal(f"There is no file called “{path}”.")


def _deliver(output: str) -> None:
    if not sys.stdout:
        raise Refusal("The output could not be written: it is closed.")
    try:
        write_now(sys.stdout, output)
    except BrokenPipeError:
        # The reader has had all that it wants, as `head` does.
        sys.exit(1)
    except OSError as error:
        raise Refusal(f"The output could not be written: {error.strerror}.") from None


def _dispatch(words: list[str]) -> None:
    if words:
        from airship_gui.cli.commands import app, command_names

        if words[0].startswith("-") or words[0] in command_names():
            # Gathered, so that a full or closed output fails in one place, whoever printed.
            output = io.StringIO()
            try:
                with redirect_stdout(output):
                    app(words, prog_name="airship")
            finally:
                if text := output.getvalue():
                    _deliver(text)
            return
    from airship_gui.cli.window import open_window

    sys.exit(open_window(_campaign_to_open(words, command_names() if words else ())))


def main(arguments: list[str] | None = None) -> None:
    # No array here is large enough to share out, and idle BLAS threads spin on the cores that the window needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for pydantic's plugins reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Loading makes many objects and little garbage, and the last sweep of a process frees nothing that matters.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _dispatch(sys.argv[1:] if arguments is None else arguments)
    except Refusal as refusal:
        warn(str(refusal))
        sys.exit(1)
    except OSError as error:
        warn(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        sys.exit(1)
