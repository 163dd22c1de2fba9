"""What a model's name, address and key mean. Nothing here loads a model or opens a connection."""

import difflib
import ipaddress
import os
import re
from contextvars import ContextVar
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from grader.errors import GraderError

_KEY = re.compile(r"\b(sk-[\w-]{16,}|AIza[\w-]{20,}|gsk_\w{20,}|hf_\w{20,})")
# Servers echo keys whole, or with the middle starred out.
_KEY_LIKE = re.compile(r"\bsk-[\w.*-]{4,}|\bAIza[\w-]{8,}|[\w-]*\*{3,}[\w-]*|(?<=Bearer )\S{8,}")
# A key typed into `grader open`. It is set in the thread of one run, and ends with that run.
typed_key: ContextVar[str] = ContextVar("typed_key", default="")


@dataclass(frozen=True)
class Provider:
    """What must be known of a provider without importing its SDK, which takes seconds."""

    service: str  # module:class, under grader.models
    server: str | None = None  # its usual address; None if it starts a server of its own
    server_variable: str = ""  # the provider's own variable for another address
    bare_host: bool = False  # that variable may leave out the scheme and the port
    modules: tuple[str, ...] = ()  # what the extra with this provider's name installs
    seller: str | None = None  # its id in genai-prices; None if its models run on one's own machine
    family: str | None = None  # a pattern for how its models' names begin
    family_context: int | None = None  # tokens, for a model of that family that is not listed yet
    aliases: tuple[str, ...] = ()  # what people write in place of its name


PROVIDERS = {
    "openai": Provider(
        "providers.openai:OpenAIService",
        "https://api.openai.com/v1",
        "OPENAI_BASE_URL",
        seller="openai",
        family=r"gpt-|o\d",
        aliases=("azure",),
    ),
    "anthropic": Provider(
        "providers.anthropic:AnthropicService",
        "https://api.anthropic.com",
        "ANTHROPIC_BASE_URL",
        modules=("anthropic",),
        seller="anthropic",
        family="claude-",
        family_context=200_000,
        aliases=("claude",),
    ),
    "gemini": Provider(
        "providers.gemini:GeminiService",
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        modules=("google.genai",),
        seller="google",
        family="gemini-",
        family_context=128_000,
        aliases=("google",),
    ),
    "ollama": Provider(
        "providers.ollama:OllamaService",
        "http://localhost:11434",
        "OLLAMA_HOST",
        bare_host=True,
        modules=("ollama",),
    ),
    "local": Provider(
        "local.service:LocalService",
        modules=("xllamacpp", "gguf", "safetensors", "ml_dtypes"),
        family=r".*\.gguf$|.*smollm",
    ),
}


@dataclass(frozen=True)
class Spec:
    provider: str  # builtin, or one of PROVIDERS
    name: str = ""

    @property
    def is_claude(self) -> bool:
        """Its prompts are laid out in XML tags."""
        return self.provider == "anthropic" or "claude" in self.name.lower()

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}" if self.name else self.provider


LOCAL = Spec("local", "HuggingFaceTB/SmolLM3-3B")  # what `local` alone means


def parse_spec(text: str) -> Spec:
    if _KEY.search(text):
        raise GraderError(
            "The model's name looks like a key. Put the key in the provider's variable, such as "
            "OPENAI_API_KEY, and name the model, as in openai:NAME."
        )
    provider, _, name = (part.strip() for part in text.partition(":"))
    provider = provider.lower()
    if provider == "builtin" and not name:
        return Spec("builtin")
    if text.strip().lower() == "local":
        return LOCAL
    if provider not in PROVIDERS:
        raise GraderError(
            f"{text!r} is not a model.{_suggestion(text.strip(), provider, name)} Write builtin, "
            f"local, or one of {', '.join(f'{each}:NAME' for each in PROVIDERS)}."
        )
    if not name or not name.isprintable():
        raise GraderError(f"{text!r} names no model. Write it like {provider}:NAME.")
    return Spec(provider, name)


def _suggestion(text: str, provider: str, name: str) -> str:
    if not name and (owner := family_of(text)):
        return f" Did you mean {owner}:{text}?"
    names = {alias: key for key, each in PROVIDERS.items() for alias in (key, *each.aliases)}
    close = difflib.get_close_matches(provider, ["builtin", *names], 1)
    if close == ["builtin"]:
        return " Did you mean builtin?"
    return f" Did you mean {names[close[0]]}:{name or 'NAME'}?" if close else ""


def family_of(name: str) -> str | None:
    """The provider whose models have names like this one. `local` goes first, for gpt-2.gguf."""
    families = ((key, each.family) for key, each in reversed(PROVIDERS.items()))
    return next((key for key, start in families if start and re.match(start, name, re.I)), None)


def check_base_url(url: str, setting: str = "--base-url") -> str:
    """The address as it is stored. No message repeats it, as it may hold a secret."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        whole = False
    if not whole or not url.isprintable() or " " in url:
        raise GraderError(
            f"{setting} is not a web address. Write it like http://localhost:8000/v1."
        )
    query = parse_qsl(parts.query, keep_blank_values=True)
    if (
        "@" in parts.netloc
        or parts.fragment
        or _KEY.search(url)
        or any(name != "api-version" for name, _ in query)
    ):
        raise GraderError(
            f"{setting} is saved with the results, so it may hold no password, key or query "
            "(but api-version). Put the key in the provider's variable, such as OPENAI_API_KEY."
        )
    return parts._replace(path=parts.path.rstrip("/")).geturl()


def server_url(spec: Spec, base_url: str | None) -> str:
    """Where a provider's calls go: --base-url, else its own variable, else its usual server."""
    if base_url:
        return check_base_url(base_url)
    provider = PROVIDERS[spec.provider]
    usual = provider.server or ""
    address = os.environ.get(provider.server_variable, "").strip() or usual
    if provider.bare_host and "://" not in address:
        host = f"localhost{address}" if address.startswith(":") else address
        port = "" if re.search(r":\d+(/|$)", host) else f":{urlsplit(usual).port}"
        address = f"http://{host}{port}"
    return check_base_url(address, provider.server_variable)


def is_usual_server(spec: Spec, url: str) -> bool:
    return urlsplit(url).hostname == urlsplit(PROVIDERS[spec.provider].server or "").hostname


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Key:
    variable: str
    value: str = field(default="", repr=False)

    @property
    def for_sdk(self) -> str:
        """The SDKs insist on a key, even for a server that wants none."""
        return self.value or "no-key"

    def scrub_error(self, text: str) -> str:
        if self.value:
            edge = r"\b" if len(self.value) < 8 else ""  # a key of "x" is not every letter x
            text = re.sub(edge + re.escape(self.value) + edge, "[key]", text)
        return _KEY_LIKE.sub("[key]", text)

    def scrub_reply(self, text: str) -> str:
        """A short key is a placeholder, such as "ollama", and may be a word of the essay."""
        return text.replace(self.value, "[key]") if len(self.value) >= 16 else text


def find_key(spec: str, *variables: str, required: bool) -> Key:
    for variable in variables:
        if value := (typed_key.get() or os.environ.get(variable, "")).strip():
            if not re.fullmatch(r"[!-~]+", value):
                raise GraderError(
                    f"{variable} holds a space or a character that no key has. Copy the key again."
                )
            return Key(variable, value)
    if required:
        raise GraderError(
            f"{spec} needs a key. Set {variables[0]}, or grade without one using --model builtin."
        )
    return Key(variables[0])
