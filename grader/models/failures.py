"""Whether a failure will pass, belongs to one essay, or ends the run; and what to do about it."""

import math
import re
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from grader.errors import EssayError
from grader.models.calls import ServiceRefused, TransientError
from grader.models.spec import Key
from grader.models.transport import Exchange
from grader.text.display import clipped, one_line, printable

_WRONG_KEY = r"api_key_invalid|invalid_api_key|api key (not valid|expired)|incorrect api key"
_NO_CREDIT = (
    r"insufficient_quota|credit balance|billing_(hard_limit|not_active|error)|api usage limits"
    r"|spend(ing)?[ _](limit|cap)|limit: 0\b"
)
_DAILY_LIMIT = r"per[ _-]?day|daily (\w+ )?(limit|quota)"
_NO_MODEL = (
    r"model_not_found|DeploymentNotFound|(invalid|unknown|no such) model|not a (valid|chat) model"
    r"|model\b[^\n]{0,120}(not found|does not exist|decommissioned)|unexpected model name"
)
_TOO_LONG = (
    r"context[ _](length|size|window|limit)|(prompt|input) is too long|request[ _]too[ _]large"
    r"|input token count"
)
_FILTERED = r"content[ _](filter|policy|management)|invalid_prompt"
_CANNOT_RUN = r"requires more system memory|location is not supported|FAILED_PRECONDITION"
_CUT_OFF = r"could not finish the message because max_tokens"
_REFUSABLE = {
    "temperature": r"temperature",
    "seed": r"\bseed\b",
    "store": r"\bstore\b",
    "logprobs": r"log_?probs",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "tools": r"\btools?\b|tool[_-]choice|function.?calling",
    "schema": r"response_?format|json.?(schema|mode)|output_config|mime.?type|structured output",
}
_TOO_MUCH_ROOM = r"max_?(completion_?|output_?)?tokens.*(too large|maximum|at most|range|less than)"


@dataclass(frozen=True)
class ErrorClassifier:
    """Puts one service's failures into words."""

    spec: str
    server: str
    key: Key
    when_unreachable: str
    when_unknown: str

    def of_connection(self, error: BaseException) -> TransientError:
        causes = _causes(error)
        names = {type(cause).__name__ for cause in causes}
        if names & {"ConnectError", "ConnectTimeout", "ProxyError"}:
            untrusted = any("CERTIFICATE_VERIFY" in str(cause) for cause in causes)
            cure = (
                "Its certificate is not trusted: set SSL_CERT_FILE to your institution's."
                if untrusted
                else self.when_unreachable
            )
            return TransientError(f"Could not reach {self.server}. {cure}", "unreachable")
        return TransientError(f"{self.server} dropped the connection. Try again later.")

    def of_malformed(self, exchange: Exchange, *, ever_answered: bool) -> TransientError:
        """A success that holds no reply. Until one has come, the address is the likely cause."""
        page = exchange.text.lstrip().startswith("<")
        return TransientError(
            f"{self.server} sent {'a web page' if page else 'something'} in place of the model's "
            "reply. Check --base-url and your connection, or try again later.",
            "unreachable" if page and not ever_answered else "failed",
        )

    def of_error(self, exchange: Exchange) -> Exception:
        status = _status(exchange)
        said = self._quote(exchange, status)
        if refusal := self._refusal(exchange, status, said):
            return ServiceRefused(refusal)
        if status == 413 or _says(exchange, _TOO_LONG):
            return EssayError(
                f"The request was too long for {self.spec} {said}. Lower --context-tokens."
            )
        if status == 429:
            return TransientError(
                f"{self.spec} is limiting the rate of calls {said}. "
                "Check your account's limits, or try again later.",
                "rate_limit",
                retry_after=_retry_after(exchange),
            )
        if status in (408, 409, 425, 499) or status >= 500:
            return TransientError(
                f"The server of {self.spec} failed {said}. Try again later.",
                "overloaded" if status in (503, 529) else "failed",
                retry_after=_retry_after(exchange),
            )
        cause = "content filter stopped" if _says(exchange, _FILTERED) else "server rejected"
        return EssayError(
            f"The {cause} the request to {self.spec} {said}. "
            "Use another model, or mark this essay yourself."
        )

    def _refusal(self, exchange: Exchange, status: int, said: str) -> str | None:
        if status == 401 or _says(exchange, _WRONG_KEY):
            problem = "did not accept the key" if self.key.value else "wants a key"
            return (
                f"{self.server} {problem} (HTTP {status}). Set {self.key.variable} to a valid key."
            )
        if status == 429 and _says(exchange, _DAILY_LIMIT) and not _says(exchange, _NO_CREDIT):
            allowed = re.search(r'"quotaValue":\s*"?(\d+)', exchange.text)
            return (
                f"The daily limit of {self.spec}{f', {allowed[1]},' if allowed else ''} is used up "
                f"{self._quote(exchange, status, 600)}. Run the same command when it has renewed; "
                "finished work is kept. With --one-pass an essay takes about two calls."
            )
        if status == 402 or _says(exchange, _NO_CREDIT) or _out_of_quota(exchange):
            return (
                f"The quota or credit for {self.spec} is used up {said}. "
                "Add credit or wait for it to renew, then run the same command."
            )
        if status in (404, 410) or (status < 429 and _says(exchange, _NO_MODEL)):
            return f"{self.server} does not know the model {self.spec} {said}. {self.when_unknown}"
        if status == 403 and not _says(exchange, _FILTERED + "|moderation"):
            return (
                f"{self.server} denied the use of {self.spec} {said}. "
                f"Check that the key in {self.key.variable} may use this model."
            )
        if _says(exchange, _CANNOT_RUN):
            return f"{self.spec} cannot be used from here {said}. Choose another model."
        if 300 <= status < 400 or status in (405, 407, 501):
            return f"{self.server} does not take model calls {said}. Check --base-url."
        return None

    def _quote(self, exchange: Exchange, status: int, width: int = 200) -> str:
        # Scrubbed before it is shortened, or half a key could be left.
        words = clipped(one_line(self.key.scrub_error(printable(_message(exchange)))), width)
        return f"(HTTP {status}: {words.rstrip('.')})" if words else f"(HTTP {status})"


def is_error(exchange: Exchange) -> bool:
    return exchange.status != 200 or bool(exchange.payload().get("error"))


def is_cut_off(exchange: Exchange) -> bool:
    """OpenAI sends this as an error when a model has spent its whole limit on thinking."""
    return _says(exchange, _CUT_OFF)


def refused_setting(exchange: Exchange, sent: set[str]) -> str | None:
    """Which of the optional settings that were sent the server objects to, if any."""
    status = _status(exchange)
    if status not in (400, 403, 404, 422) and not _says(exchange, "requires --jinja"):
        return None
    if "thinking_room" in sent and _says(exchange, _TOO_MUCH_ROOM):
        return "thinking_room"
    if _says(exchange, f"{_TOO_LONG}|{_FILTERED}"):
        return None
    error = exchange.payload().get("error")
    complaint = f"{_message(exchange)} {error.get('param') if isinstance(error, dict) else ''}"
    named = (name for name, words in _REFUSABLE.items() if re.search(words, complaint, re.I))
    return next((name for name in named if name in sent), None)


def _says(exchange: Exchange, pattern: str) -> bool:
    return re.search(pattern, exchange.text[:8000], re.IGNORECASE) is not None


def _out_of_quota(exchange: Exchange) -> bool:
    """These words mean an empty account from OpenAI, but only a rate limit from Google."""
    return _says(exchange, "exceeded your current quota") and not _says(
        exchange, "RESOURCE_EXHAUSTED"
    )


def _status(exchange: Exchange) -> int:
    if exchange.status != 200:
        return exchange.status or 500
    error = exchange.payload().get("error")  # gateways pass an error on inside a success
    code = error.get("code") if isinstance(error, dict) else None
    return code if isinstance(code, int) and 400 <= code < 600 else 500


def _message(exchange: Exchange) -> str:
    payload = exchange.payload()
    if not payload:
        return "" if exchange.text.lstrip().startswith("<") else exchange.text
    error = payload.get("error") or payload
    if isinstance(error, dict):
        error = error.get("message") or error.get("detail") or ""
    return str(error)


def _retry_after(exchange: Exchange) -> float | None:
    in_body = re.search(r'"retryDelay":\s*"([\d.]+)s"', exchange.text)
    in_words = re.search(r"try again in ([\d.]+)(m?s)\b", exchange.text)
    waits = (
        _seconds(exchange.headers.get("retry-after-ms", "")) / 1000,
        _seconds(exchange.headers.get("retry-after", "")),
        _seconds(in_body[1] if in_body else ""),
        _seconds(in_words[1]) / (1000 if in_words[2] == "ms" else 1) if in_words else math.nan,
    )
    return next((max(wait, 0.0) for wait in waits if math.isfinite(wait)), None)


def _seconds(value: str) -> float:
    try:
        return float(value)
    except ValueError:
        try:
            return parsedate_to_datetime(value).timestamp() - time.time()
        except ValueError:
            return math.nan


def _causes(error: BaseException | None) -> list[BaseException]:
    causes: list[BaseException] = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    return causes
