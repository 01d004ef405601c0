"""Secrets and deployment settings: `TIEOUT_*` variables, from the environment or the project's `.env`."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AnyHttpUrl, BaseModel, ConfigDict, Field, Json, SecretStr, ValidationError

from tieout.errors import SetupError
from tieout.project.load import read_environment

PREFIX = "TIEOUT_"


def _origin_alone(url: AnyHttpUrl) -> AnyHttpUrl:
    if url.path != "/" or url.query or url.fragment or url.username:
        raise ValueError("it has more than a scheme, a host and a port")
    return url


def _web_address(url: str) -> str:
    AnyHttpUrl(url)
    return url.strip()


def _fit_for_header(key: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[ -~]+", text := key.get_secret_value().strip()):
        raise ValueError("it holds a character that no key has")
    return SecretStr(text)


def _header_pairs(headers: SecretStr) -> SecretStr:
    if not all(re.fullmatch(r" *[\w-]+ *=[ -~]+", pair, re.ASCII) for pair in headers.get_secret_value().split(",")):
        raise ValueError("a header is not a name, `=` and a value")
    return headers


def _request_options(fields: dict[str, Any]) -> dict[str, Any]:
    if own := sorted(fields.keys() & {"model", "messages", "n", "tools"}):
        raise ValueError(f"it may not set `{own[0]}`")
    return fields


ExtraBody = Annotated[Json[dict[str, Any]], AfterValidator(_request_options)]
BaseUrl = Annotated[str, AfterValidator(_web_address)]
Key = Annotated[SecretStr, AfterValidator(_fit_for_header)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, allow_inf_nan=False)

    model: str | None = Field(None, description="The model's name. With none, only direct answers are given.")
    base_url: BaseUrl = Field("https://api.openai.com/v1", repr=False, description="Its OpenAI-compatible endpoint.")
    api_key: Key | None = Field(None, description="Its key, if the endpoint needs one.")
    model_timeout_s: float = Field(120, gt=0, description="Seconds that the model may go without sending any output.")
    max_output_tokens: int = Field(32_000, gt=0, description="The longest reply, thinking included.")
    extra_body: ExtraBody | None = Field(
        None, repr=False, description="A JSON object of fields to add to each request. `null` removes a field."
    )
    input_price: float = Field(0, ge=0, description="Its price per million input tokens, in any one currency.")
    output_price: float = Field(0, ge=0, description="Its price per million output tokens.")
    fallback_model: str | None = Field(None, description="A second model, for when the first keeps failing.")
    fallback_base_url: BaseUrl | None = Field(None, repr=False, description="Its endpoint, if that is another one.")
    fallback_api_key: Key | None = Field(None, description="Its key. The first key never goes to another endpoint.")
    fallback_extra_body: ExtraBody | None = Field(None, repr=False, description="Its extra fields, if it needs any.")
    fallback_input_price: float | None = Field(None, ge=0, description="Its input price, if that differs.")
    fallback_output_price: float | None = Field(None, ge=0, description="Its output price, if that differs.")
    question_timeout_s: float = Field(600, gt=0, description="Seconds after which a question waits for no model.")
    question_steps: int = Field(24, gt=0, description="The queries that a model may plan for one question.")
    question_tokens: int = Field(120_000, gt=0, description="Tokens after which a question gets no more model calls.")
    daily_tokens: int = Field(2_000_000, ge=0, description="Tokens that one user may spend in a day.")
    daily_cost: float | None = Field(None, ge=0, description="What one user may spend in a day, at the prices above.")
    context_tokens: int = Field(1800, ge=200, description="The size of the schema context for one question.")
    embeddings: str | None = Field(
        None, description="With the `embeddings` extra: a model's name on the hub, a folder, or `off`."
    )
    refresh_minutes: float = Field(60, gt=0, description="How long table sizes and known values are kept.")
    thread_idle_hours: float = Field(24, gt=0, description="How long an idle thread remembers its last question.")
    concurrent_jobs: int = Field(32, gt=0, description="Jobs that one process runs at once.")
    queue_depth: int = Field(2000, gt=0, description="Unfinished jobs at which a new one is refused.")
    user_queue_depth: int = Field(500, gt=0, description="The same, for one user's jobs.")
    public_url: Annotated[AnyHttpUrl, AfterValidator(_origin_alone)] | None = Field(
        None, description="The address that people use, behind a proxy: `https://HOST`, with no path."
    )
    session_hours: float = Field(168, gt=0, le=8760, description="How long a browser stays signed in.")
    client_documents: Literal["public", "any", "off"] = Field(
        "public",
        description="The addresses from which an MCP client's metadata document is read: `public`, `any` or `off`.",
    )
    grant_days: float = Field(30, gt=0, le=365, description="How long an MCP client acts on one consent.")
    provider_watch_days: float = Field(
        45, gt=0, le=3650, description="How long schedules run after their owner's last sign-in through a provider."
    )
    provider_hours: float = Field(
        12,
        gt=0,
        le=8760,
        description="How long a sign-in through a provider lasts, with the MCP clients that it let in.",
    )
    requests_per_minute: int = Field(12_000, gt=0, description="Requests that one user may make in a minute.")
    signins_per_minute: int = Field(600, gt=0, description="Steps of signing in that one address may take in a minute.")
    retention_days: float = Field(
        90, gt=0, le=36500, description="How long results, traces and finished jobs are kept."
    )
    otlp_endpoint: AnyHttpUrl | None = Field(
        None, repr=False, description="With the `otel` extra: the OTLP/HTTP address that spans are sent to."
    )
    otlp_headers: Annotated[SecretStr, AfterValidator(_header_pairs)] | None = Field(
        None, description="Its headers, as `name=value,name=value`."
    )
    otlp_content: bool = Field(False, description="Also send questions, prompts, replies and SQL in the spans.")
    debug: bool = Field(False, description="Print the whole of a fault in tieout, whose text may hold data.")
    state_url: SecretStr | None = Field(
        None, description="Where tieout keeps its own state. The default is `.tieout/state.sqlite` in the project."
    )
    now: datetime | None = Field(None, description="Fixes the clock, in the project's time zone unless it has one.")

    def clock(self, zone: ZoneInfo) -> datetime:
        if self.now is None:
            return datetime.now(zone)
        return self.now.astimezone(zone) if self.now.tzinfo else self.now.replace(tzinfo=zone)


def load_settings(folder: Path) -> Settings:
    variables = read_environment(folder)
    given = {name: value for name in Settings.model_fields if (value := variables.get(PREFIX + name.upper()))}
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        message = f"{PREFIX}{name.upper()} is not valid: {fault['msg']}."
        raise SetupError("bad_setting", message, Settings.model_fields[name].description or "") from None
