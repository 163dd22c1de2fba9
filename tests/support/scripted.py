"""A scripted OpenAI-compatible server on loopback. It plays each role well by default."""

import json
import re
import socket
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HAND_OVER = "Examination Complete - [EVALUATOR_START]"
NOT_ADDRESSED = "I cannot see that point being addressed in the essay."


def role_of(system):
    return re.search(r"You are the (Examiner|Student|Evaluator|Reviewer|Tutor)", system)[1]


def part(name, text):
    pattern = (
        rf"(?:=== {name.upper()} ===|<{name}>)\n(.*?)\n(?:=== END OF {name.upper()}|</{name}>)"
    )
    match = re.search(pattern, text, re.S)
    return match[1] if match else ""


def block(scores, total=50, summary="A fair attempt."):
    lines = "\n".join(
        f"{key} | {score} | Because of the evidence." for key, score in scores.items()
    )
    return (
        "### EVALUATION-START ###\n"
        f"### evaluation-summary-start ###\n{summary}\n### evaluation-summary-end ###\n"
        f"### dimensions-start ###\n{lines}\n### dimensions-end ###\n"
        f"### score-start ### {total} ### score-end ###\n### EVALUATION-END ###"
    )


def tutors_reply(request):
    words = part("essay", request).replace('"', "'").split()
    remarks = {
        "PRAISE": "You name the cause in the first line, so the reader knows where this leads.",
        "ADVICE": "Nothing shows that this is so. | Add one figure from the council's report.",
    }
    asked = re.findall(r"^(PRAISE|ADVICE) \| (.+?) \|", request, re.M)
    lines = [
        f'{kind} | {name} | "{" ".join(words[5 * at : 5 * at + 5])}" | {remarks[kind]}'
        for at, (kind, name) in enumerate(asked)
    ]
    return "\n".join([*lines, "SUMMARY | You explain the flood. Now show what it cost."])


def play(system, messages, quoted_words=12):
    """The reply of a model that does as it is told. `messages` have a `content` string each."""
    said = "\n".join(message.get("content") or "" for message in messages)
    match role_of(system):
        case "Examiner":
            questions = [line.split(". ", 1)[1] for line in part("questions", system).splitlines()]
            asked = re.findall(r"you have asked (\d+)", said)
            action = questions[int(asked[-1])] if asked else HAND_OVER
            return f"Thought: This is next.\nAction: {action}\nReflection: I keep count."
        case "Student":
            essay = re.sub(r"\(paragraph \d+\) (.*)(?s:.*)", r"\1", part("essay", system))
            words = essay.replace('"', "'").split()
            start = len(said) % max(1, len(words) - quoted_words)
            answer = f'The essay says "{" ".join(words[start : start + quoted_words])}".'
            asked = re.findall(r"^(Q\d+)\. ", said, re.M)
            return "\n".join(f"{each}: {answer}" for each in asked) or answer
        case "Evaluator":
            ranges = re.findall(r"^(.+?): .*\(weight \d+%; [\d.]+ to ([\d.]+);", system, re.M)
            return block({key: f"{float(top) * 0.75:g}" for key, top in ranges})
        case "Tutor":
            return tutors_reply(messages[0]["content"])
    return '{"verdict": "pass", "feedback": "Sound."}'


@dataclass
class Reply:
    text: str | None = ""
    finish: str = "stop"
    status: int = 200
    code: str | None = None
    headers: dict = field(default_factory=dict)
    delay: float = 0
    drop: bool = False
    tool: tuple | None = None  # a name and its arguments
    logprobs: list | None = None


@dataclass
class Call:
    body: dict
    key: str = ""  # the Authorization header
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def messages(self):
        return self.body["messages"][1:]

    @property
    def role(self):
        return role_of(self.system)

    @property
    def last(self):
        return self.messages[-1]["content"]

    @property
    def text(self):
        contents = (message.get("content") or "" for message in self.body["messages"])
        return "\n".join(each for each in contents if isinstance(each, str))  # not pictures

    def played(self, **options):
        return play(self.system, self.messages, **options)


class Server(ThreadingHTTPServer):
    """Set `script` to a function of a Call that returns text, a Reply, or None to play well."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, latency=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.latency = latency
        self.calls = []
        self.connections = 0
        self.script = lambda call: None
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # clients are killed on purpose
            super().handle_error(request, client_address)

    def of(self, role):
        return [call for call in self.calls if call.role == role]

    def answer(self, role, *replies):
        """Give these replies to the role in turn, and the last one from then on."""
        waiting, otherwise = list(replies), self.script

        def script(call):
            if call.role != role:
                return otherwise(call)
            return waiting.pop(0) if len(waiting) > 1 else waiting[0]

        self.script = script


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.server.connections += 1

    def log_message(self, *_):
        pass

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return
        call = Call(json.loads(body), self.headers.get("Authorization", ""))
        self.server.calls.append(call)
        reply = self.server.script(call)
        if not isinstance(reply, Reply):
            reply = Reply(call.played() if reply is None else reply)
        self.server.closing.wait(self.server.latency + reply.delay)
        call.ended = time.monotonic()
        if reply.drop:
            self.close_connection = True
            self.connection.shutdown(socket.SHUT_RDWR)
            return
        error = {"error": {"message": reply.text or "Trouble.", "code": reply.code}}
        payload = json.dumps(_completion(call, reply) if reply.status == 200 else error).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(payload)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(payload)


def _completion(call, reply):
    message = {"role": "assistant", "content": reply.text}
    choice = {"index": 0, "message": message, "finish_reason": reply.finish}
    if reply.tool:
        function = {"name": reply.tool[0], "arguments": json.dumps(reply.tool[1])}
        message["tool_calls"] = [
            {"id": f"call_{len(call.messages)}", "type": "function", "function": function}
        ]
        choice["finish_reason"] = "tool_calls"
    if reply.logprobs:
        choice["logprobs"] = {"content": reply.logprobs}
    read, written = len(call.text) // 4, len(reply.text or "") // 4
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": call.body["model"],
        "choices": [choice],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        },
    }
