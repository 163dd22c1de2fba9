"""List prices and context sizes, from the data that ships with genai-prices."""

import re
from functools import cache
from typing import TYPE_CHECKING

from grader.models.spec import PROVIDERS, Spec, family_of, is_loopback, server_url

if TYPE_CHECKING:  # slow to import, and of no use to a run with no language model
    from genai_prices.types import ModelInfo, Provider

_SAFE_CONTEXT = 8192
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
    from genai_prices import Usage

    seller, model = listing
    read = min(cached_tokens, input_tokens)
    usage = Usage(
        input_tokens=input_tokens,
        output_tokens=output_tokens,
        cache_read_tokens=read,
        cache_write_tokens=min(cache_write_tokens, input_tokens - read),
    )
    return float(model.calc_price(usage, seller).total_price)


def context_size(spec: Spec, base_url: str | None = None) -> int:
    """The model's known size in tokens, or a size that nearly every model can hold."""
    if spec.provider == "builtin" or not PROVIDERS[spec.provider].seller:
        return _SAFE_CONTEXT  # on one's own machine, every token of context takes memory
    family = family_of(spec.name.rpartition("/")[2])  # gateways put the maker's name first
    usual = PROVIDERS[family].family_context if family else None
    return _listed_context(spec, server_url(spec, base_url)) or usual or _SAFE_CONTEXT


def _listed_context(spec: Spec, url: str) -> int | None:
    """As the server at this address lists it, or else as the provider does."""
    listings = filter(None, (_listing(spec, url), _listing(spec, None)))
    return next(filter(None, (model.context_window for _, model in listings)), None)


@cache
def _listing(spec: Spec, url: str | None) -> "tuple[Provider, ModelInfo] | None":
    from genai_prices.data_snapshot import get_snapshot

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
