"""From a spec to a service that is ready for its first call."""

from importlib import import_module
from importlib.util import find_spec

from grader.errors import GraderError
from grader.models.directory import PROVIDERS
from grader.models.service import Service
from grader.models.spec import Spec


def connect(
    spec: Spec, *, base_url: str | None, context_tokens: int | None, timeout: float | None
) -> Service:
    """Calls no model. A `local:` model is fetched, converted and loaded here, if need be.

    That can take minutes, so connect outside the event loop, where Ctrl-C can break in.
    """
    provider = PROVIDERS[spec.provider]
    if not all(map(_installed, provider.modules)):
        raise GraderError(
            f"{spec} needs the {spec.provider} extra. In your clone of essay-grader, run: "
            f'pip install ".[{spec.provider}]"'
        )
    module, _, name = provider.service.partition(":")
    service_class = getattr(import_module(f"grader.models.{module}"), name)
    service: Service = service_class(spec, base_url, context_tokens, timeout)
    return service


def _installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ImportError:  # its parent package is missing too
        return False
