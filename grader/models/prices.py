"""List prices and context sizes, from the data that ships with genai-prices."""

import re
from functools import cache

from genai_prices import Usage
from genai_prices.data_snapshot import get_snapshot
from genai_prices.types import ModelInfo, Provider

from grader.models.directory import PROVIDERS
from grader.models.spec import Spec, is_loopback, server_url

# Providers sell these too, but at a loopback address they run on this machine.
_OPEN_WEIGHTS = re.compile("gpt-oss|gemma", re.IGNORECASE)


def cost(
    spec: Spec,
    base_url: str | None,
    input_tokens: int,
    output_tokens: int,
    cached_tokens: int = 0,
    cache_write_tokens: int = 0,
) -> float | None:
    """US dollars for one call, or None when the price is unknown.

    `input_tokens` includes those read from and written to the cache. Some models charge more for
    a long prompt, so price calls one by one and add them up.
    """
    if spec.provider == "builtin" or not PROVIDERS[spec.provider].seller:
        return 0.0
    url = server_url(spec, base_url)
    if is_loopback(url) and _OPEN_WEIGHTS.search(spec.name):
        return 0.0
    listing = _listing(spec, url)
    if listing is None:
        return None
    seller, model = listing
    read = min(cached_tokens, input_tokens)
    usage = Usage(
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cache_read_tokens=read,
        cache_write_tokens=min(cache_write_tokens, input_tokens - read),
    )
    return float(model.calc_price(usage, seller).total_price)


def listed_context(spec: Spec, url: str) -> int | None:
    """As the server at this address lists it, or else as the provider does."""
    listings = filter(None, (_listing(spec, url), _listing(spec, None)))
    return next(filter(None, (model.context_window for _, model in listings)), None)


@cache
def _listing(spec: Spec, url: str | None) -> tuple[Provider, ModelInfo] | None:
    prices = get_snapshot()
    try:
        seller = prices.find_provider(None, None, url)
    except LookupError:
        # An unlisted server that offers a provider's model is taken to be a gateway to it.
        seller = prices.find_provider(None, PROVIDERS[spec.provider].seller, None)
    try:
        return prices.find_provider_model(spec.name.removeprefix("models/"), seller, None, None)
    except LookupError:
        return None
