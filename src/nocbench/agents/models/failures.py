"""What a model server's refusal means: wait, give up on the episode, or stop the run."""

import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from nocbench.agents.secrets import redact


class Cause(Enum):
    PASSING = auto()  # worth a retry
    BILLING = auto()
    CONTEXT = auto()
    FILTER = auto()
    KEY = auto()
    MODEL = auto()
    NO_TOOLS = auto()
    REQUEST = auto()


CURES = {
    Cause.KEY: "Check {key}.",
    Cause.MODEL: "Check the model's name, and --base-url, which for Chat Completions usually ends in /v1.",
    Cause.NO_TOOLS: "Turn on the server's tool calling, or add --tool-protocol text.",
    Cause.REQUEST: "Check the model's settings, such as --temperature, --reasoning-effort and --extra-body.",
}

# Servers agree on few status codes, so their words come first.
_WORDS = {
    Cause.BILLING: r"insufficient[_ ](quota|credits|balance)|credit balance|billing_(error|hard_limit)",
    Cause.CONTEXT: r"context[_ ](length|window|size|limit)|prompt is too long|maximum model length"
    r"|input (is too long|token count)|request_too_large",
    Cause.FILTER: r"content[_ ](filter|policy|management)|moderation|flagged",
    Cause.NO_TOOLS: r"tool[_ ]choice|support (tools|tool use|tool call|function call)|tools param requires",
    Cause.KEY: r"api[_ -]key (is )?(not valid|invalid)|(invalid|incorrect)[_ ](x-)?api[_ -]key",
    Cause.MODEL: r"model_not_found|(not a valid|invalid|unknown) model"
    r"|model .{0,200}(not found|does not exist)",
}
_BY_STATUS = {
    401: Cause.KEY,
    402: Cause.BILLING,
    403: Cause.KEY,
    404: Cause.MODEL,
    405: Cause.MODEL,
    413: Cause.CONTEXT,
}
_MESSAGE_CHARS = 400


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Cause
    description: str
    status: int | None = None
    """None if no reply came."""
    retry_after: float | None = None
    """Seconds."""


def refusal(status: int, body: object, headers: Mapping[str, str]) -> Failure:
    words = str(body)[:10_000]
    said = next(
        (cause for cause, pattern in _WORDS.items() if re.search(pattern, words, re.IGNORECASE)), None
    )
    cause: Cause
    if status == 429:
        cause = said if said is Cause.BILLING else Cause.PASSING
    elif status >= 500 or status in (408, 409):
        cause = said if said in (Cause.CONTEXT, Cause.NO_TOOLS) else Cause.PASSING
    else:
        cause = _BY_STATUS[status] if status in (401, 402) else said or _BY_STATUS.get(status, Cause.REQUEST)
    message = " ".join(redact(_message(body)).split())[:_MESSAGE_CHARS].rstrip(".")
    return Failure(cause, f"HTTP {status}: {message}".removesuffix(": "), status, _retry_after(headers))


def _message(body: object) -> str:
    while isinstance(body, dict) and (
        inner := body.get("error") or body.get("message") or body.get("detail")
    ):
        body = body["message"] if isinstance(inner, str) and body.get("message") else inner
    return str(body or "")


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """RFC 9110, section 10.2.3: seconds or a date. OpenAI adds a header in milliseconds."""
    try:
        if "retry-after-ms" in headers:
            seconds = float(headers["retry-after-ms"]) / 1000
        elif (value := headers.get("retry-after", "")).replace(".", "", 1).isdigit():
            seconds = float(value)
        else:
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return None
    return max(0.0, seconds) if math.isfinite(seconds) else None
