"""From what --model says to an engine that is ready for its first turn."""

from grader.engines.builtin.engine import BuiltinEngine
from grader.engines.engine import Engine
from grader.engines.language_model import LanguageModel
from grader.engines.local import LocalEngine
from grader.engines.self_hosted import SelfHostedModel
from grader.engines.small_model import SmallModel
from grader.models.meter import Meter
from grader.models.service import connect
from grader.models.spec import LOCAL, parse_spec


def open_engine(
    model: str,
    meter: Meter,
    *,
    base_url: str | None = None,
    context_tokens: int | None = None,
    timeout: float | None = None,
) -> Engine:
    """Call this outside the event loop, where Ctrl-C can break into a download."""
    spec = parse_spec(model)
    if spec.provider == "builtin":
        return BuiltinEngine()
    service = connect(spec, base_url=base_url, context_tokens=context_tokens, timeout=timeout)
    if spec == LOCAL:
        return LocalEngine(service, meter)
    if spec.provider == "local":
        return SmallModel(service, meter)
    if service.self_hosted or spec.provider == "ollama":
        return SelfHostedModel(service, meter)
    return LanguageModel(service, meter)
