"""The cells of the tables of results."""


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.995 else f"{seconds * 1000:.{int(seconds < 0.0995)}f} ms"


def verdict(met):
    return {None: "", True: "yes", False: "**no**"}[met]
