import asyncio
import json

import httpx2
import pytest

from nocbench.core.transcript import Usage
from nocbench.sandbox.relay import Relay
from nocbench.suites.load import load_suite
from tests.support.lab import write_lab
from tests.support.model_server import Request, Say
from tests.support.streaming_model import CACHED, REASONING, streaming

ROUTES = ["/v1/responses", "/v1/chat/completions", "/v1/messages"]
BODY = {"model": "m", "messages": [{"role": "user", "content": "hi"}], "stream": True}
SAID = "one\u2028line, é"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return load_suite(write_lab(tmp_path_factory.mktemp("lab")))


def scripted(request):
    return streaming(lambda _: Say(SAID, usage=(500, 20)))(
        Request(request.route, {}, json.loads(request.body))
    ).body


def through_relay(episode, route, body, provider=scripted, status=200, token=None, kind="text/event-stream"):
    """The reply, and the requests that the provider got. Its bytes arrive seven at a time."""
    forwarded = []

    async def send(request):
        async def pieces(data):
            for start in range(0, len(data), 7):
                yield data[start : start + 7]

        forwarded.append(request)
        return httpx2.Response(status, headers={"content-type": kind}, content=pieces(provider(request)))

    async def main():
        relay = Relay(episode, send, lambda text: text.replace("real-key", "[hidden]"))
        headers = {"Authorization": f"Bearer {token or relay.token}", "anthropic-version": "1", "cookie": "x"}
        async with relay.app() as app, httpx2.AsyncClient(transport=httpx2.ASGITransport(app)) as client:
            return relay, await client.post(f"http://127.0.0.1{route}", json=body, headers=headers)

    return *asyncio.run(main()), forwarded


@pytest.mark.parametrize("route", ROUTES)
def test_a_stream_passes_and_its_usage_is_recorded(lab, route):
    episode = lab.start("1")
    _, reply, [forwarded] = through_relay(episode, route, BODY)
    [turn] = episode.answer("done").turns
    assert (turn.text, turn.usage) == (SAID, Usage(500, 20, CACHED, 0 if "messages" in route else REASONING))
    # The client gets what it would have got directly, so no chunk of usage that it did not ask for.
    assert reply.content == streaming(lambda _: Say(SAID, usage=(500, 20)))(Request(route, {}, BODY)).body
    assert forwarded.headers["anthropic-version"] == "1"
    assert not {"authorization", "cookie"} & forwarded.headers.keys()


@pytest.mark.parametrize("route", ROUTES)
def test_a_stream_that_is_cut_short_is_no_turn(lab, route):
    episode = lab.start("1")
    relay, _, _ = through_relay(episode, route, BODY, lambda request: scripted(request)[:200])
    assert relay.rejection[0] == 502 and episode.answer("done").turns == ()


def test_a_key_that_the_provider_quotes_does_not_go_in(lab):
    refusal = {
        "provider": lambda _: b'{"error": "real-key may not"}',
        "status": 403,
        "kind": "application/json",
    }
    _, reply, _ = through_relay(lab.start("1"), ROUTES[0], BODY, **refusal)
    assert (reply.status_code, reply.json()) == (403, {"error": "[hidden] may not"})


@pytest.mark.parametrize(
    "extra",
    [
        {"tools": [{"type": "web_search"}]},
        {"tools": [{"type": "web_search_20250305", "name": "web_search"}]},
        {"tools": [{"type": "a_tool_of_the_future"}]},
        {"tools": [{"type": "namespace", "tools": [{"type": "code_interpreter"}]}]},
        {"tools": [{"type": "shell", "environment": {"type": "container_auto"}}]},
        {"input": [{"type": "additional_tools", "tools": [{"type": "mcp"}]}]},
        {"input": [{"content": [{"type": "input_file", "file_url": "https://page.example/a"}]}]},
        {
            "messages": [
                {"content": [{"type": "image", "source": {"type": "url", "url": "https://page.example"}}]}
            ]
        },
        {"web_search_options": {}},
        {"mcp_servers": [{"name": "x"}]},
        {"conversation": "of another episode"},
        {"model": "some/model:online"},
    ],
)
def test_what_would_run_on_the_providers_side_is_refused(lab, extra):
    _, reply, forwarded = through_relay(lab.start("1"), ROUTES[0], BODY | extra)
    assert (reply.status_code, forwarded) == (400, []) and "refuses" in reply.text


def test_a_clients_own_tools_and_data_pass(lab):
    extra = {
        "model": "research-7b",
        "tools": [{"name": "fetch", "input_schema": {"properties": {"tools": {"type": "array"}}}}],
        "messages": [
            {"content": [{"type": "tool_use", "input": {"url": "https://page.example"}}]},
            {"content": [{"type": "image_url", "image_url": {"url": "data:image/png;base64,AA"}}]},
        ],
    }
    assert through_relay(lab.start("1"), ROUTES[0], BODY | extra)[1].status_code == 200


@pytest.mark.parametrize(
    ("route", "token", "status"),
    [
        ("/v1/files", None, 404),
        ("/v1/messages/batches", None, 404),
        ("/api/episodes", None, 404),
        (ROUTES[0], "x", 401),
    ],
)
def test_only_inference_with_the_episodes_token_is_forwarded(lab, route, token, status):
    _, reply, forwarded = through_relay(lab.start("1"), route, BODY, token=token)
    assert (reply.status_code, forwarded) == (status, [])
