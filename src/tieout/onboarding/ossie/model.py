"""The parts of an Ossie document that tieout uses, and reading one."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from tieout.errors import SetupError
from tieout.project.document import read_document

VERSION = "0.1.1"
VENDOR = "COMMON"
"""Version 0.1.1 has a closed list of vendors, so tieout's own keys go under this one, as `{"tieout": {…}}`."""
OWN_DIALECT = "OSSIE_SQL_2026"
MAX_BYTES = 20_000_000

OWN_KEYS = {
    "model": {"default_metric", "segments", "periods"},
    "table": {"title", "label", "time"},
    "column": {"title", "values", "groups", "stored_timezone"},
    "join": {"source", "owner"},
    "metric": {"title", "time", "via", "unit", "source", "owner"},
}
"""What Ossie has no place for, and travels in the extension. No protection is among them, going out or coming in."""
WRITTEN = {"sql", "where", "formula"}


class OssiePart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, written: Any) -> Any:
        return {k: v for k, v in written.items() if v is not None} if isinstance(written, dict) else written


class AIContext(OssiePart):
    instructions: str = ""
    synonyms: tuple[str, ...] = ()
    examples: tuple[Any, ...] = ()


class Extension(OssiePart):
    vendor_name: str
    data: str

    @property
    def own(self) -> dict[str, Any] | None:
        try:
            data = json.loads(self.data) if self.vendor_name == VENDOR else None
        except (ValueError, RecursionError):
            return None
        return data["tieout"] if isinstance(data, dict) and isinstance(data.get("tieout"), dict) else None


class Described(OssiePart):
    name: str = Field(min_length=1)
    description: str = ""
    ai_context: Annotated[
        AIContext, BeforeValidator(lambda given: {"instructions": given} if isinstance(given, str) else given)
    ] = AIContext()
    custom_extensions: tuple[Extension, ...] = ()

    def own(self, keys: set[str]) -> dict[str, Any]:
        data = next(filter(None, (extension.own for extension in self.custom_extensions)), {})
        return {key: value for key, value in data.items() if key in keys and value}


class DialectExpression(OssiePart):
    dialect: str = OWN_DIALECT
    expression: str


class OssieExpression(OssiePart):
    dialects: tuple[DialectExpression, ...] = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _with_own_dialect(cls, written: Any) -> Any:
        """Since version 0.3, the expression in Ossie's own dialect has a key to itself."""
        if not isinstance(written, dict) or not written.get("sql"):
            return written
        return {"dialects": [{"expression": written["sql"]}]}


class OssieDimension(OssiePart):
    is_time: bool | None = None


class Attribute(Described):
    expression: OssieExpression
    dimension: OssieDimension = OssieDimension()


class Dataset(Described):
    source: str
    primary_key: tuple[str, ...] = ()
    unique_keys: tuple[tuple[str, ...], ...] = ()
    fields: tuple[Attribute, ...] = ()


class Relationship(Described):
    many: str = Field(alias="from")
    one: str = Field(alias="to")
    from_columns: tuple[str, ...] = Field(min_length=1)
    to_columns: tuple[str, ...] = Field(min_length=1)


class OssieMetric(Described):
    expression: OssieExpression


class Model(Described):
    datasets: tuple[Dataset, ...]
    relationships: tuple[Relationship, ...] = ()
    metrics: tuple[OssieMetric, ...] = ()


class Document(OssiePart):
    semantic_model: tuple[Model, ...]


def read_models(file: Path) -> tuple[Model, ...]:
    """A document lists its models under `semantic_model`, or is itself one model."""
    if file.is_file() and file.stat().st_size > MAX_BYTES:
        raise SetupError("bad_source", f"{file} is over {MAX_BYTES:,} bytes.", "Split the model.")
    written = _read_json(file) if file.suffix.lower() == ".json" else read_document(file)
    try:
        if isinstance(written, dict) and "semantic_model" in written:
            return Document.model_validate(written).semantic_model
        return (Model.model_validate(written),)
    except ValidationError as error:
        fault = error.errors()[0]
        hint = "An Ossie document has `semantic_model`, or `name` and `datasets`, at its top."
        place = ".".join(map(str, fault["loc"])) or "its top"
        raise SetupError("bad_source", f"{file}: {place}: {fault['msg']}.", hint) from None


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise SetupError("bad_source", f"{file} cannot be read as JSON: {error}.", "Check the file.") from None


def filled(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if value}


def fingerprint(expression: str, engine: str) -> str:
    """Ties a metric as tieout wrote it to its exported expression, which another tool may have edited since."""
    return hashlib.sha256(f"{engine}\0{expression}".encode()).hexdigest()[:12]
