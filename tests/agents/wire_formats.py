"""Anthropic's Messages, and OpenAI's Responses and Chat Completions. A reply is a text, or a name and arguments."""

import json
import re

TEXT_IS_OUT = object()


def offered(body):
    """The name of each tool, those that Codex offers inside a namespace or inside its `exec` too."""
    added = [tool for item in body.get("input", []) if isinstance(item, dict) for tool in item.get("tools", [])]
    return [name for tool in [*(body.get("tools") or []), *added] for name in _names(tool)]


def _names(tool):
    if tool.get("type") == "namespace":
        prefix = "" if tool["name"] == "functions" else tool["name"] + "__"
        return [prefix + name for inner in tool["tools"] for name in _names(inner)]
    name = tool.get("name") or tool.get("function", {}).get("name") or tool["type"]
    return [name, *re.findall(r"^### `(\w+)`", tool["description"], re.MULTILINE)] if name == "exec" else [name]


def last_result(body):
    results = []
    for item in body.get("messages") or body["input"]:
        if item.get("role") == "tool":
            results.append(item["content"])
        elif item.get("type", "").endswith("call_output"):
            results.append(item["output"])
        elif isinstance(item.get("content"), list):
            results += [block["content"] for block in item["content"] if block.get("type") == "tool_result"]
    last = results[-1]
    return last if isinstance(last, str) else "\n".join(block.get("text", f"[{block['type']}]") for block in last)


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def _messages(reply, body, number):
    usage, is_text = {"input_tokens": 1, "output_tokens": 1}, isinstance(reply, str)
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": body["model"], "content": []}
    yield {"type": "message_start", "message": {**message, "stop_reason": None, "usage": usage}}
    if is_text:
        block, deltas = {"type": "text", "text": ""}, [{"type": "text_delta", "text": t} for t in _halves(reply)]
    else:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": reply[0], "input": {}}
        deltas = [{"type": "input_json_delta", "partial_json": json.dumps(reply[1])}]
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield from ({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas)
    yield TEXT_IS_OUT
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "end_turn" if is_text else "tool_use"}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(reply, body, number):
    yield {"type": "response.created", "response": {"id": f"resp_{number}"}}
    if isinstance(reply, str):
        item = {"type": "message", "role": "assistant", "id": f"msg_{number}", "content": []}
        yield {"type": "response.output_item.added", "item": item}
        yield from ({"type": "response.output_text.delta", "delta": text} for text in _halves(reply))
        yield TEXT_IS_OUT
        item = item | {"content": [{"type": "output_text", "text": reply}]}
    elif "exec" in offered(body):
        script = f"const r = await tools.{reply[0]}({json.dumps(reply[1])}); text(r.content?.[0].text ?? r);"
        script = '// @exec: {"yield_time_ms": 200000}\n' + script
        item = {"type": "custom_tool_call", "call_id": f"call_{number}", "name": "exec", "input": script}
    else:
        namespace, _, name = reply[0].rpartition("__")
        item = {"type": "function_call", "call_id": f"call_{number}", "name": name, "arguments": json.dumps(reply[1])}
        item |= {"namespace": namespace} if namespace else {}
    yield {"type": "response.output_item.done", "item": item}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    yield {"type": "response.completed", "response": {"id": f"resp_{number}", "usage": usage}}


def _completions(reply, body, number):
    def chunk(delta, finish=None):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return {"id": f"chat_{number}", "object": "chat.completion.chunk", "model": body["model"], "choices": [choice]}

    if isinstance(reply, str):
        yield from (chunk({"role": "assistant", "content": text}) for text in _halves(reply))
        yield TEXT_IS_OUT
    else:
        function = {"name": reply[0], "arguments": json.dumps(reply[1])}
        call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
        yield chunk({"role": "assistant", "tool_calls": [call]})
    yield chunk({}, "stop" if isinstance(reply, str) else "tool_calls")


STREAMS = {"/v1/messages": _messages, "/v1/responses": _responses, "/v1/chat/completions": _completions}
