"""The providers that --model can name. A new one is a file in providers/, and an entry here.

An entry holds what must be known without importing the provider's SDK, which takes seconds.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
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
