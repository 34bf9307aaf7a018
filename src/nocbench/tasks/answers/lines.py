"""From an agent's final message to the lines of its answer."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from nocbench.tasks.answers.elements import last_elements, without_reasoning, without_tags

_TAG = "result"
_INVISIBLE = (  # soft hyphen, zero-width characters and marks of direction
    "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufeff"
)
_EMPHASIS_AND_QUOTES = "*`\"'“”„‘’‚«»「」『』"
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("→⟶⇒⟹➔➙➜➝➞➡⮕", "->")
    | dict.fromkeys(f"{_INVISIBLE}{_EMPHASIS_AND_QUOTES}\ufe0f", "")
    | {"。": ".", "؛": ";"}
)
_PIECE = re.compile(r".{1,500}")  # normalising a run of accents takes the square of its length
_LINE_BREAK = re.compile(r"(?:\\r)?\\n|<br ?/?>|(?<=[\"'`]), ?(?=[\"'`])", re.IGNORECASE)
_HTML = re.compile(r"</?(?:b|i|em|strong|code|pre|p|ul|ol|li)>", re.IGNORECASE)
_LATEX_ARROW = re.compile(r"\$?\\(?:(?:long)?rightarrow|to)(?![a-z])\$?")
_LATEX_BOX = re.compile(r"\\(?:boxed|text(?:tt|bf)?)\{([^{}]*)\}")
_ESCAPE = re.compile(r"\\{1,2}(?=[^\w\s]|_)")
_LONG_ARROW = re.compile(r"(?:-{2,3}|={1,2})>")
_FENCE = re.compile(r"(?:`{3,}|~{3,})\s*[\w-]*")
_BULLET = re.compile(r"(?:[-+>•·‣◦▪●#_\s]|\(?[0-9]{1,3}(?:[)、]|[.:](?![0-9]))|\(?[a-z]\)\s|\[x\])*")
_CAPTION = re.compile(
    r"(?:(?:the|my|final|root|forward|forwarding|ecmp|first|second|third|primary)[ -]){0,3}"
    r"(?:answer|result|cause|fault|diagnosis|path|route|branch|link|line|intent)(?:e?s|\(s\))?"
    r"(?: ?#?[0-9]{1,3}| [a-z])?(?: \([^()]{0,80}\))?_{0,2}(?: ?:|[.)] | - | (?:is|are):? |$)",
    re.IGNORECASE,
)
_COLUMN_NAMES = re.compile(r"node ?; ?object ?; ?label", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class AnswerLines:
    lines: tuple[str, ...]
    tagged: bool
    """They stood in a result block, where every line counts."""
    clean: bool
    """Nothing had to be forgiven so far."""


def answer_lines(message: str) -> AnswerLines:
    text = without_reasoning(message)
    block = last_elements(text, [_TAG]).get(_TAG)
    lines = plain_lines(block.text if block else without_tags(text, [_TAG]))
    written = (block.text if block else text).strip().splitlines()
    return AnswerLines(tuple(lines), block is not None, lines == written and (not block or block.closed))


def plain_lines(text: str) -> list[str]:
    """The lines without markup, typography, bullets, captions such as "Path 1:" and closing punctuation."""
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), html.unescape(text))
    text = _LATEX_BOX.sub(r"\1", _LATEX_BOX.sub(r"\1", _LATEX_ARROW.sub("->", text)))  # a text in a box
    text = _ESCAPE.sub("", _HTML.sub("", _LINE_BREAK.sub("\n", text)))
    lines = map(_undecorated, filter(str.strip, text.splitlines()))
    return [line for line in lines if any(map(str.isalnum, line)) and not _COLUMN_NAMES.fullmatch(line)]


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Letter case, spaces, quotes and the kind of hyphen never matter."""
    return "".join(name.casefold().translate(_PLAIN).split())


def _undecorated(line: str) -> str:
    if _FENCE.fullmatch(line.strip()):
        return ""
    line = _after(_BULLET, _LONG_ARROW.sub("->", line.translate(_PLAIN)))
    line = _after(_BULLET, _after(_CAPTION, line.rstrip()))
    line = line.lstrip("[$| \t").rstrip("]$|_.,;!\\ \t")
    return line[1:-1] if line.startswith("(") and line.endswith(")") else line


def _after(start: re.Pattern[str], line: str) -> str:
    found = start.match(line)
    return line[found.end() :] if found else line
