"""A simulated OpenAI server over real loopback HTTP, for tests and benchmarks.

    with OpenAIServer(lambda request: {"verdict": "fine"}) as server:
        ...  # OPENAI_BASE_URL=server.url
    server.requests[0].output  # "Verdict", the name of the output type that was asked for

`answer` runs on a pool of threads, so it may block. It returns a Reply, or just the reply's content.
"""

import asyncio
import base64
import contextlib
import io
import json
import math
import re
import socket
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from email import policy
from email.parser import BytesParser

CHUNK_SECONDS = 0.25  # between the pieces of a streamed reply that takes time
GREETING_SECONDS = 0.5
TOKENS_A_SECOND = 80


def tokens(text):
    return math.ceil(len(text) / 4)


def png(colour="steelblue", size=(256, 256)):
    from PIL import Image

    Image.new("RGB", size, colour).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


@dataclass
class Reply:
    content: str | dict | bytes = ""  # a dict is sent as JSON text, bytes as a picture; for an error, its message
    status: int = 200
    code: str | None = None  # of an error: "insufficient_quota", "context_length_exceeded"
    headers: dict = field(default_factory=dict)
    finish_reason: str = "stop"
    refusal: str | None = None
    delay: float = 0  # seconds of silence before the first byte
    seconds: float = 0  # over which the content is written
    stall: bool = False  # never answer
    stall_midway: bool = False  # send half of the reply, then nothing
    drop: bool = False  # send half of the reply, then hang up
    endless: bool = False  # stream the content over and over
    usage: bool = True
    error: dict | list | None = None  # an error as its service words it, in place of content and code
    events: list | None = None  # a stream as its service sends it: a dict is an event, a str goes as it is


@dataclass
class Request:
    path: str
    headers: dict
    body: dict  # JSON, or the text fields of a form
    images: list  # the bytes of each picture that was sent
    started: float = field(default_factory=time.time)
    ended: float | None = None
    reply: Reply | None = None
    output_tokens: int = 0
    aborted: bool = False  # the client hung up before the reply was whole

    @property
    def kind(self):
        """One of "completions", "responses", "generations" and "edits"."""
        return self.path.rpartition("/")[2]

    @property
    def model(self):
        return self.body.get("model")

    @property
    def system(self):
        return self.body.get("instructions") or self._said_by("system")

    @property
    def user(self):
        """Every user message, so also the error of a second asking. For a picture, its prompt."""
        return self.body.get("prompt") or self._said_by("user")

    @property
    def schema(self):
        return self.format.get("schema")

    @property
    def format(self):
        return self.body.get("text", {}).get("format") or self.body.get("response_format", {}).get("json_schema", {})

    @property
    def output(self):
        """The output type's name, from the response format or else from the instructions that stand in for it."""
        if name := self.format.get("name"):
            return name
        found = re.search(r"JSON schema `(\w+)`", self.system)
        return found[1] if found else None

    @property
    def input_tokens(self):
        schema = json.dumps(self.schema, separators=(",", ":"), ensure_ascii=False) if self.schema else ""
        return tokens(self.system + self.user + self._said_by("assistant") + schema)

    def _said_by(self, role):
        return "\n".join(part["text"] for part in _parts(self.body, role) if "text" in part)


def _parts(body, role):
    for message in body.get("messages") or body.get("input") or []:
        if message["role"] == role:
            content = message.get("content") or ""
            yield from [{"text": content}] if isinstance(content, str) else content


def _parse(path, headers, data):
    if headers.get("content-type", "").startswith("multipart/"):
        head = f"Content-Type: {headers['content-type']}\r\n\r\n".encode()
        parts = list(BytesParser(policy=policy.HTTP).parsebytes(head + data).iter_parts())
        fields = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True).decode()
            for part in parts
            if not part.get_filename()
        }
        return Request(path, headers, fields, [part.get_payload(decode=True) for part in parts if part.get_filename()])
    body = json.loads(data or "{}")
    pictures = [part["image_url"] for part in _parts(body, "user") if "image_url" in part]
    urls = [picture if isinstance(picture, str) else picture["url"] for picture in pictures]
    return Request(path, headers, body, [base64.b64decode(url.partition(",")[2]) for url in urls])


class OpenAIServer:
    """
    latency: each reply takes half a second, plus a second for every 80 tokens of four characters.
    one_slot: requests wait in silence for their turn, as they do at a local server.
    json_schema, streaming: False refuses requests that ask for them.
    key, models: refuse any other key or model.
    pages: what other paths answer, such as /v1/models with a server's own fields; or a function of the request.
    paint: answers the images endpoints, with a Reply or bytes.
    """

    def __init__(
        self,
        answer=lambda request: "",
        *,
        latency=False,
        one_slot=False,
        json_schema=True,
        streaming=True,
        key=None,
        models=None,
        pages=None,
        paint=lambda request: png(),
    ):
        self.answer, self.paint, self.latency, self.key, self.models = answer, paint, latency, key, models
        self.json_schema, self.streaming = json_schema, streaming
        self.pages = pages or {}
        self.requests = []  # every POST, in order of arrival
        self.active = self.peak = 0  # requests that have arrived and not ended
        self._slot = asyncio.Lock() if one_slot else contextlib.nullcontext()

    def __enter__(self):
        listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        self._pool = ThreadPoolExecutor(1024)
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _run(self, listener):
        async def serve():
            server = await asyncio.start_server(self._connection, sock=listener, backlog=2048)
            await self._stop.wait()
            server.close()

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())

    async def _connection(self, reader, writer):
        """Reading goes on while a reply is written, so that a client that hangs up is noticed at once."""
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        responding = None
        try:
            while True:
                first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
                data = await reader.readexactly(int(headers.get("content-length", 0)))
                responding = asyncio.create_task(self._respond(_parse(first.split()[1], headers, data), writer))
        except (asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            pass
        finally:
            if responding:
                responding.cancel()
            writer.close()

    async def _respond(self, request, writer):
        if request.path in self.pages:
            page = self.pages[request.path]
            await _write(writer, Reply(), "application/json", [json.dumps(page(request) if callable(page) else page)])
            return
        if request.kind == "models":
            listed = {"object": "list", "data": [{"id": name, "object": "model"} for name in self.models or []]}
            reply = self._wrong_key(request) or Reply()
            body = listed if reply.status == 200 else {"error": {"message": reply.content, "code": reply.code}}
            await _write(writer, reply, "application/json", [json.dumps(body)])
            return
        self.requests.append(request)
        self.active += 1
        self.peak = max(self.peak, self.active)
        try:
            async with self._slot:
                turn = time.monotonic()
                reply = request.reply = (
                    self._wrong_key(request) or self._unsupported(request) or await self._ask(request)
                )
                kind, pieces, seconds = _encode(request, reply)
                delay = reply.delay
                if self.latency:
                    delay, seconds = delay + GREETING_SECONDS, seconds + request.output_tokens / TOKENS_A_SECOND
                if kind == "application/json":
                    delay, seconds = delay + seconds, 0
                await asyncio.sleep(math.inf if reply.stall else turn + delay - time.monotonic())
                await _write(writer, reply, kind, pieces(seconds), turn + delay, seconds)
        except (asyncio.CancelledError, ConnectionError):
            request.aborted = True
        finally:
            request.ended = time.time()
            self.active -= 1

    async def _ask(self, request):
        answer = self.answer if request.kind in ("completions", "responses") else self.paint
        try:
            reply = await self._loop.run_in_executor(self._pool, answer, request)
        except Exception:
            traceback.print_exc()
            return Reply(f"The simulation's answer raised: {traceback.format_exc(limit=-1)}", status=400)
        return reply if isinstance(reply, Reply) else Reply(reply)

    def _wrong_key(self, request):
        given = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self.key and given != self.key:
            return Reply(f"Incorrect API key provided: {given}.", status=401, code="invalid_api_key")
        return None

    def _unsupported(self, request):
        if self.models and request.model not in self.models:
            return Reply(f"The model `{request.model}` does not exist.", status=404, code="model_not_found")
        if request.schema and not self.json_schema:
            return Reply("'response_format' of type 'json_schema' is not supported with this model.", status=400)
        if request.body.get("stream") and not self.streaming:
            return Reply("Unsupported value: 'stream' does not support true with this model.", status=400)
        return None


def _encode(request, reply):
    """The content type, a function from a duration to the pieces of the body, and the reply's own duration."""

    def whole(body):
        return "application/json", lambda seconds: [json.dumps(body)], reply.seconds

    if isinstance(reply.content, bytes):
        return whole({"created": 0, "data": [{"b64_json": base64.b64encode(reply.content).decode()}]})
    text = reply.content if isinstance(reply.content, str) else json.dumps(reply.content, ensure_ascii=False)
    if isinstance(reply.error, list):  # as Gemini wraps it
        return whole([{"error": error} for error in reply.error])
    if reply.status != 200:
        return whole({"error": reply.error or {"message": text, "code": reply.code}})
    if reply.events is not None:
        sent = [event if isinstance(event, str) else f"data: {json.dumps(event)}\n\n" for event in reply.events]
        return "text/event-stream", lambda seconds: sent, reply.seconds
    sent, received = request.input_tokens, tokens(text)
    request.output_tokens = received
    if request.kind == "responses":
        return _encode(request, replace(reply, events=_response_events(text, reply, sent, received)))
    usage = {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received}
    head = {"id": "chatcmpl-0", "created": 0, "model": request.model}
    if not request.body.get("stream"):
        message = {"role": "assistant", "content": text or None, "refusal": reply.refusal}
        choice = {"index": 0, "message": message, "finish_reason": reply.finish_reason}
        return whole(
            {**head, "object": "chat.completion", "choices": [choice], "usage": usage if reply.usage else None}
        )

    def event(**fields):
        return f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', **fields})}\n\n"

    def delta(finish_reason=None, **fields):
        return event(choices=[{"index": 0, "delta": fields, "finish_reason": finish_reason}])

    def pieces(seconds):
        count = max(2, math.ceil(seconds / min(CHUNK_SECONDS, reply.seconds / 20 or math.inf)))
        cuts = [len(text) * n // count for n in range(count + 1)]
        found = [delta(content=text[cuts[n] : cuts[n + 1]]) for n in range(count)]
        if not reply.endless:
            found[-1] += delta(reply.finish_reason, refusal=reply.refusal)
            if reply.usage and request.body.get("stream_options", {}).get("include_usage"):
                found[-1] += event(choices=[], usage=usage)
            found[-1] += "data: [DONE]\n\n"
        return found

    return "text/event-stream", pieces, reply.seconds


def _response_events(text, reply, sent, received):
    part = {"type": "refusal", "refusal": reply.refusal} if reply.refusal else {"type": "output_text", "text": text}
    reason = {"stop": None, "length": "max_output_tokens"}.get(reply.finish_reason, reply.finish_reason)
    response = {
        "id": "resp_0",
        "status": "incomplete" if reason else "completed",
        "error": None,
        "incomplete_details": reason and {"reason": reason},
        "output": [{"type": "reasoning", "summary": []}, {"type": "message", "role": "assistant", "content": [part]}],
        "usage": {"input_tokens": sent, "output_tokens": received, "total_tokens": sent + received},
    }
    return [
        {"type": "response.created", "response": {"id": "resp_0", "status": "in_progress", "output": []}},
        {"type": "response.output_item.added", "item": response["output"][0]},
        {"type": "response.output_text.delta", "delta": text},
        {"type": f"response.{response['status']}", "response": response},
    ]


async def _write(writer, reply, kind, pieces, start=0, seconds=0):
    headers = {"content-type": kind, "transfer-encoding": "chunked", **reply.headers}
    lines = [f"HTTP/1.1 {reply.status} Simulated", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    writer.write("\r\n".join(lines).encode())
    chunks = [b"%x\r\n%b\r\n" % (len(piece.encode()), piece.encode()) for piece in pieces]
    while reply.endless:
        writer.writelines(chunks)
        await writer.drain()
        await asyncio.sleep(0)
    if reply.drop or reply.stall_midway:
        writer.writelines(chunks[: len(chunks) // 2])
        await asyncio.sleep(math.inf if reply.stall_midway else 0)
        writer.close()
        return
    chunks[-1] += b"0\r\n\r\n"
    for n, chunk in enumerate(chunks):
        if seconds:
            await asyncio.sleep(start + seconds * n / (len(chunks) - 1) - time.monotonic())
        writer.write(chunk)
