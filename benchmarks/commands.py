"""Times the command line, each command as a whole process."""

import subprocess
import sys
import time


def command_seconds(*words, runs=2):
    """The best of a few runs."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "airship_gui", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - started)
    return min(times)


def every_command(path):
    yield from ((f"airship {name}", command_seconds(name, path)) for name in ("info", "plan", "route"))
    yield "airship fly", command_seconds("fly", path, "--seed", 1)
    yield "airship odds", command_seconds("odds", path, "--seed", 1, runs=1)
    for kind in ("png", "svg", "pdf"):
        output = path.with_suffix(f".{kind}")
        yield f"airship export, {kind.upper()}", command_seconds("export", path, "-o", output, "--force", runs=1)
