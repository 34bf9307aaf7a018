"""A script for ModelServer that streams its replies in any of the three APIs, as harnesses need.

The events follow the providers' references. The real harnesses read them, which is what vouches for them.
"""

import json
from dataclasses import dataclass

from tests.support.model_server import Raw, Say

CACHED, REASONING = 40, 3  # of every reply's input and output


@dataclass
class Conversation:
    """A request in any API."""

    body: dict

    @property
    def items(self):
        return self.body.get("messages") or self.body["input"]

    @property
    def results(self):
        found = []
        for item in self.items:
            if item.get("role") == "tool":
                found.append(_text(item["content"]))
            elif item.get("type", "").endswith("_call_output"):
                found.append(_text(item["output"]))
            elif isinstance(item.get("content"), list):
                found += [_text(part["content"]) for part in item["content"] if part["type"] == "tool_result"]
        return found

    def holds(self, text):
        return json.dumps(text)[1:-1] in json.dumps(self.body)

    def tool(self, name):
        """How the harness spells a tool: its name, and its namespace if it has one."""
        for tool in [tool for part in (self.body, *self.items) for tool in part.get("tools", [])]:
            for inner in tool.get("tools", [tool]):
                spelt = inner.get("function", inner).get("name", "")
                if spelt == name or spelt.endswith(f"_{name}"):
                    return {"name": spelt} | ({"namespace": tool["name"]} if "tools" in tool else {})
        raise LookupError(f"the model was not offered {name}")


def streaming(script):
    """`script` takes a Conversation, and returns text, `Say` or `Raw`."""

    def respond(request):
        conversation = Conversation(request.body)
        say = script(conversation)
        say = Say(say) if isinstance(say, str) else say
        if isinstance(say, Raw) or not request.body.get("stream"):
            return say
        shape = {"responses": _responses, "completions": _chat, "messages": _messages}
        turn = len(conversation.results)
        calls = [
            (f"call_{turn}_{n}", conversation.tool(name), given) for n, (name, given) in enumerate(say.calls)
        ]
        events = shape[request.path.partition("?")[0].rpartition("/")[2]](say, calls, request.body)
        return Raw("".join(map(_event, events)).encode(), headers={"Content-Type": "text/event-stream"})

    return respond


def _event(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event, ensure_ascii=False)}\n\n"


def _responses(say, calls, body):
    items = [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "arguments": json.dumps(given), **tool}
        for id, tool, given in calls
    ]
    if say.text:
        content = [{"type": "output_text", "text": say.text, "annotations": []}]
        items.insert(0, {"type": "message", "id": "msg_1", "role": "assistant", "content": content})
    yield {"type": "response.created", "response": {"id": "resp_1"}}
    for index, item in enumerate(items):
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    usage = {
        "input_tokens": say.usage[0],
        "input_tokens_details": {"cached_tokens": CACHED},
        "output_tokens": say.usage[1],
        "output_tokens_details": {"reasoning_tokens": REASONING},
        "total_tokens": sum(say.usage),
    }
    yield {"type": "response.completed", "response": {"id": "resp_1", "output": items, "usage": usage}}


def _chat(say, calls, body):
    head = {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": body["model"]}
    deltas = [{"role": "assistant", "content": say.text[:5]}, {"content": say.text[5:]}]
    for index, (id, tool, given) in enumerate(calls):
        function = {"name": tool["name"], "arguments": json.dumps(given)}
        deltas.append({"tool_calls": [{"index": index, "id": id, "type": "function", "function": function}]})
    for delta in deltas:
        yield head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield head | {"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls" if calls else "stop"}]}
    if body.get("stream_options", {}).get("include_usage"):
        usage = {
            "prompt_tokens": say.usage[0],
            "prompt_tokens_details": {"cached_tokens": CACHED},
            "completion_tokens": say.usage[1],
            "completion_tokens_details": {"reasoning_tokens": REASONING},
            "total_tokens": sum(say.usage),
        }
        yield head | {"choices": [], "usage": usage}
    yield "[DONE]"


def _messages(say, calls, body):
    usage = {"input_tokens": say.usage[0] - CACHED, "cache_read_input_tokens": CACHED, "output_tokens": 1}
    message = {"id": f"msg_{len(body['messages'])}", "type": "message", "role": "assistant", "content": []}
    yield {"type": "message_start", "message": message | {"model": body["model"], "usage": usage}}
    blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": say.text})] if say.text else []
    for id, tool, given in calls:
        start = {"type": "tool_use", "id": id, "name": tool["name"], "input": {}}
        blocks.append((start, {"type": "input_json_delta", "partial_json": json.dumps(given)}))
    for index, (start, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": "tool_use" if calls else "end_turn"}
    yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": say.usage[1]}}
    yield {"type": "message_stop"}


def _text(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
