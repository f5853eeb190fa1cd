"""A user's words, made safe for each place that an export puts them."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT_RUN = re.compile(rf"{_RIGHT_TO_LEFT}+(?: {_RIGHT_TO_LEFT}+)*")
_LEFT_TO_RIGHT_MARK, _ZERO_WIDTH_SPACE = "\u200e", "\u200b"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&$^{]|=(?==)|%(?=%)")
_CHAT_MARKUP = re.compile(r"[\\`*_\[|~]")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def one_line(text: str) -> str:
    return _CONTROLS.sub("", " ".join(text.split())).strip()


def in_order(text: str) -> str:
    """One line in which a right-to-left name does not drag the figures after it to its other side."""
    return _RIGHT_TO_LEFT_RUN.sub(rf"{_LEFT_TO_RIGHT_MARK}\g<0>{_LEFT_TO_RIGHT_MARK}", one_line(text))


def _escaped(text: str, markup: re.Pattern[str]) -> str:
    # No backslash stops a chat from calling @everyone, but an unseen space does.
    return markup.sub(r"\\\g<0>", in_order(text)).replace("@", f"@{_ZERO_WIDTH_SPACE}")


def for_markdown(text: str) -> str:
    return _escaped(text, _MARKDOWN)


def for_chat(text: str) -> str:
    return _escaped(text, _CHAT_MARKUP)


def for_spreadsheet(text: str) -> str:
    text = one_line(text)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
