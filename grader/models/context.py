"""How many tokens a model can hold, as far as that is known without asking its server."""

from grader.models.directory import PROVIDERS
from grader.models.spec import Spec, family_of, server_url

_SAFE_CONTEXT = 8192


def context_size(spec: Spec, base_url: str | None = None) -> int:
    """The model's known size in tokens, or a size that nearly every model can hold."""
    if spec.provider == "builtin" or not PROVIDERS[spec.provider].seller:
        return _SAFE_CONTEXT  # on one's own machine, every token of context takes memory
    from grader.models.prices import listed_context

    family = family_of(spec.name.rpartition("/")[2])  # gateways put the maker's name first
    usual = PROVIDERS[family].family_context if family else None
    return listed_context(spec, server_url(spec, base_url)) or usual or _SAFE_CONTEXT
