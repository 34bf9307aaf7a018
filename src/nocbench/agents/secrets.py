"""Keeps keys out of transcripts, settings and messages."""

import os
import re
from urllib.parse import urlsplit, urlunsplit

HIDDEN = "[hidden]"
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_SHORTEST_SECRET = 6  # a shorter value is a placeholder such as "none", which may be a word of the text


def redact(text: str) -> str:
    """The text without the value of any variable that is named like a key."""
    for name, value in os.environ.items():
        if len(value.strip()) >= _SHORTEST_SECRET and _SECRET_NAME.search(name):
            text = text.replace(value.strip(), HIDDEN)
    return text


def public_url(url: str) -> str:
    """The address without a user, a password or a query, any of which may hold a key."""
    parts = urlsplit(url)
    return redact(urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path.rstrip("/"), "", "")))
