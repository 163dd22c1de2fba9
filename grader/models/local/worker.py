"""The child process that runs llama.cpp's server. It ends when its standard input closes.

That happens however its parent ends, on every system. It is run as a script, by `LlamaServer`.
"""

import json
import os
import sys
import threading
from typing import Any

import xllamacpp

# Holds the prompts of the roles that are not speaking, so that none is read twice.
_PROMPT_CACHE_MIB = 2048


def _parameters(settings: dict[str, Any]) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = settings["weights"]
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [settings["key"]]
    params.ui = params.warmup = False
    params.verbosity = -1
    params.n_ctx = settings["context_tokens"]
    params.n_parallel = 1
    params.n_gpu_layers = -1  # as many as fit, where this build of llama.cpp has found a GPU
    params.cache_ram_mib = _PROMPT_CACHE_MIB
    params.cpuparams_batch.n_threads, params.cpuparams.n_threads = settings["threads"]
    return params


def _exit_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)  # an orderly exit would wait for the prompt in hand


if __name__ == "__main__":
    parameters = _parameters(json.loads(sys.stdin.readline()))
    watcher = threading.Thread(target=_exit_with_parent, daemon=True)
    watcher.start()
    server = xllamacpp.Server(parameters)
    print(server.listening_address, flush=True)
    watcher.join()
