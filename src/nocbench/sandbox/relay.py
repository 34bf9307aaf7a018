"""All that a sandboxed program can reach: its episode's tools, and its model. The real key stays here."""

import asyncio
import contextlib
import json
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import httpx2
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from nocbench.core.episode import Episode
from nocbench.core.errors import EpisodeClosedError, NocbenchError
from nocbench.core.limits import MAX_MODEL_REQUEST_BYTES
from nocbench.sandbox.model_replies import ChatReader, MessagesReader, ReplyReader, ResponsesReader
from nocbench.sandbox.model_requests import offered_tools, refusal
from nocbench.transports.http import call_tool, describe_episode
from nocbench.transports.mcp import mcp_route, mcp_server
from nocbench.transports.web import json_reply, read_object, require_token, web_app

# The routes that are forwarded, below /v1, each with its provider and the reader of its replies.
_INFERENCE: dict[str, tuple[str, type[ReplyReader] | None]] = {
    "/responses": ("openai", ResponsesReader),
    "/responses/compact": ("openai", ResponsesReader),
    "/chat/completions": ("openai", ChatReader),
    "/messages": ("anthropic", MessagesReader),
    "/messages/count_tokens": ("anthropic", None),
}
# Those that choose a version or a feature of the API. None that holds a credential or chooses an account.
_PASSED_HEADER = re.compile(
    r"accept|user-agent|originator|x-app|(session|thread)[-_]id|anthropic-(version|beta)|openai-beta"
    r"|x-codex-.*|x-openai-(internal-codex-.*|subagent)"
)


@dataclass(frozen=True, slots=True)
class ModelRequest:
    provider: str
    route: str
    headers: Mapping[str, str]
    body: bytes
    is_turn: bool
    """False for a request that the model does not answer, such as a count of tokens."""


SendToModel = Callable[[ModelRequest], Awaitable[httpx2.Response]]
"""Adds the key and opens the reply. A NocbenchError from it ends the episode."""


class Relay:
    def __init__(self, episode: Episode, send: SendToModel, redact: Callable[[str], str]) -> None:
        self.token = secrets.token_hex(24)
        """Stands in for the key, and is worth nothing once the episode ends."""
        self.contacted = False
        self.tools_given = False
        """The model was shown the episode's tools, or one was called."""
        self.answered = False
        """The model has replied at least once."""
        self.rejection: tuple[int, str] | None = None
        """The status and the text, if the latest request to the model failed."""
        self.stop_cause: NocbenchError | None = None
        self._episode, self._send, self._redact = episode, send, redact

    @contextlib.asynccontextmanager
    async def app(self) -> AsyncIterator[Starlette]:
        server = mcp_server(self._called_episode, tools=self._episode.tools)
        async with mcp_route(server, admit=self._admit) as mcp:
            inference = [
                Route(f"/v1{route}", partial(self._infer, route), methods=["POST"]) for route in _INFERENCE
            ]
            tools = [
                Route("/api/episode", self._describe),
                Route("/api/episode/call", self._call, methods=["POST"]),
            ]
            yield web_app([mcp, *tools, *inference])

    def _admit(self, request: Request) -> None:
        require_token(request, self.token)
        self.contacted = True

    def _called_episode(self, request: Request) -> Episode:
        self.tools_given = True
        return self._episode

    async def _describe(self, request: Request) -> Response:
        self._admit(request)
        return json_reply(describe_episode(self._episode))

    async def _call(self, request: Request) -> Response:
        self._admit(request)
        return await call_tool(self._called_episode(request), request)

    async def _infer(self, route: str, request: Request) -> Response:
        self._admit(request)
        body = await read_object(request, MAX_MODEL_REQUEST_BYTES)
        if self._episode.closed:
            raise EpisodeClosedError("The episode has ended.")
        if reason := refusal(body):
            raise HTTPException(400, f"The nocbench relay refuses this request: {reason}.")
        shown = "\n".join(offered_tools(body))
        self.tools_given |= all(tool.name in shown for tool in self._episode.tools)
        provider, reader = _INFERENCE[route]
        usage_added = reader is ChatReader and _ask_for_usage(body)
        headers = {name: value for name, value in request.headers.items() if _PASSED_HEADER.fullmatch(name)}
        query = "?beta=true" if request.query_params.get("beta") == "true" else ""
        outgoing = ModelRequest(
            provider, route + query, headers, json.dumps(body).encode(), reader is not None
        )
        return _WhileConnected(partial(self._forward, outgoing, reader, usage_added))

    async def _forward(
        self, request: ModelRequest, reader: type[ReplyReader] | None, usage_added: bool, send: Send
    ) -> None:
        try:
            reply = await self._send(request)
        except NocbenchError as error:
            self.stop_cause = error
            await _send_whole(send, 400, json.dumps({"error": {"message": str(error)}}))
            return
        async with contextlib.aclosing(reply):
            if reader and reply.is_success and "event-stream" in reply.headers.get("content-type", ""):
                await self._stream(reply, reader(), usage_added, send)
                return
            status, text = await _read_whole(reply)
        if not reply.is_success:
            text = self._redact(text)  # some providers quote the key that they refuse
        if reader and status >= 300:
            self.rejection = (status, text)
        elif reader:
            whole = reader()
            whole.read(_event(text))
            self._record(whole)
        await _send_whole(send, status, text)

    async def _stream(
        self, reply: httpx2.Response, reader: ReplyReader, usage_added: bool, send: Send
    ) -> None:
        """Text passes at once. From a tool call on the stream is held, so that the turn is stored first."""
        await send(
            {"type": "http.response.start", "status": 200, "headers": _content_type("text/event-stream")}
        )
        held: list[bytes] = []
        try:
            async for block in _blocks(reply):
                data = b"".join(line[5:] for line in block.split(b"\n") if line.startswith(b"data:"))
                if event := _event(data):
                    reader.read(event)
                if reader.error:
                    block = self._redact(block.decode("utf-8", "replace")).encode()
                if usage_added and event.get("usage") and not event.get("choices"):
                    continue  # a client that did not ask for it may stumble on a chunk without choices
                if reader.acted:
                    held.append(block)
                else:
                    await send({"type": "http.response.body", "body": block, "more_body": True})
        except httpx2.HTTPError as error:
            reader.error = f"the reply broke off: {error}"
        self._record(reader)
        await send({"type": "http.response.body", "body": b"".join(held)})

    def _record(self, reader: ReplyReader) -> None:
        if reader.complete and not reader.error:
            self.rejection, self.answered = None, True
            self._episode.add_turn(reader.text, reader.reasoning, reader.usage)
        else:
            self.rejection = (502, self._redact(reader.error or "the reply was empty or cut short"))


class _WhileConnected(Response):
    """A reply that is dropped when its client goes, so that a dead episode buys no more tokens."""

    def __init__(self, respond: Callable[[Send], Awaitable[None]]) -> None:
        self._respond = respond

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The body has been read, so the next message can only be the disconnection.
        responding, gone = asyncio.ensure_future(self._respond(send)), asyncio.ensure_future(receive())
        try:
            await asyncio.wait([responding, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            responding.cancel()
            gone.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await responding


def _ask_for_usage(body: dict[str, Any]) -> bool:
    """Chat Completions streams no usage unless asked. True if the client had not asked."""
    options = body.get("stream_options") or {}
    if not body.get("stream") or not isinstance(options, dict) or options.get("include_usage"):
        return False
    body["stream_options"] = options | {"include_usage": True}
    return True


async def _blocks(reply: httpx2.Response) -> AsyncIterator[bytes]:
    """Server-sent events, each with its blank line. Not `aiter_lines`, which also splits at U+2028."""
    rest = b""
    async for chunk in reply.aiter_bytes():
        *blocks, rest = (rest + chunk).replace(b"\r\n", b"\n").split(b"\n\n")
        for block in blocks:
            yield block + b"\n\n"
    if rest.strip():
        yield rest + b"\n\n"


def _event(data: bytes | str) -> dict[str, Any]:
    try:
        event = json.loads(data)
    except ValueError:  # such as [DONE]
        return {}
    return event if isinstance(event, dict) else {}


async def _read_whole(reply: httpx2.Response) -> tuple[int, str]:
    try:
        return reply.status_code, (await reply.aread()).decode("utf-8", "replace")
    except httpx2.HTTPError as error:
        return 502, json.dumps({"error": {"message": f"the reply broke off: {error}"}})


async def _send_whole(send: Send, status: int, text: str) -> None:
    await send(
        {"type": "http.response.start", "status": status, "headers": _content_type("application/json")}
    )
    await send({"type": "http.response.body", "body": text.encode()})


def _content_type(name: str) -> list[tuple[bytes, bytes]]:
    return [(b"content-type", name.encode())]
