"""Hugging Face's download protocol, on loopback."""

import hashlib
import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub

REVISION, UNKNOWN_REVISION = "1" * 40, "2" * 40


class _Handler(BaseHTTPRequestHandler):
    FILES = ("README.md", "m-Q8_0.gguf", "m-Q4_K_M.gguf", "mmproj-Q4_K_M.gguf")
    PARTS = ("big/m-F16-00001-of-00002.gguf", "big/m-F16-00002-of-00002.gguf")

    def do_GET(self):
        self.server.asked.append(self.path)
        known = "/school/" in self.path and UNKNOWN_REVISION not in self.path
        files = self.FILES[:1] if "/empty/" in self.path else self.FILES + self.PARTS
        listing = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in files]
        listing = listing if known else {"error": "Repository not found"}
        body = json.dumps(listing).encode() if "/tree/" in self.path else content(self.path)
        self.send_response(200 if known else 404)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", REVISION)
        if not known:
            self.send_header("X-Error-Code", "RepoNotFound")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[::-1] if self.server.garbles else body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def content(path):
    return f"GGUF{path.rpartition('/')[2]}".encode()


@contextmanager
def serving(folder, monkeypatch):
    """Repositories of the owner `school` exist. Downloads and caches go to `folder`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.garbles = [], False
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        api = huggingface_hub.HfApi(f"http://127.0.0.1:{server.server_port}", token=False)
        download = partial(api.hf_hub_download, cache_dir=folder / "hub")
        look_up = partial(huggingface_hub.try_to_load_from_cache, cache_dir=folder / "hub")
        monkeypatch.setattr(huggingface_hub, "list_repo_files", api.list_repo_files)
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
        monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", look_up)
        monkeypatch.setenv("GRADER_CACHE", str(folder / "cache"))
        yield server
        server.shutdown()
