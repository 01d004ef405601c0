"""The parts of tieout.yaml. Each field's description is its entry in the reference page."""

import hashlib
import json
import re
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    SecretStr,
    field_validator,
    model_validator,
)

from tieout.errors import suggest
from tieout.language.lengths import read_length, read_window
from tieout.language.periods import Grain
from tieout.language.scripts import Language, script_of
from tieout.project.caller import Permission
from tieout.project.evidence import Evidence, EvidenceKind, Source
from tieout.project.kinds import Kind
from tieout.project.time_formats import TimeFormat


def _listed(value: Any) -> Any:
    return () if value is None else (value,) if isinstance(value, str) else value


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name} is not a time zone. {suggest(name, sorted(available_timezones()))}") from None
    return name


def _calendar_day(text: str) -> str:
    try:
        date.fromisoformat(f"2000-{text}" if re.fullmatch(r"\d\d-\d\d", text) else text)
    except ValueError:
        raise ValueError(f"{text} is not a date. Write MM-DD for every year, or YYYY-MM-DD.") from None
    return text


def _file_and_line(place: str) -> str:
    if not re.fullmatch(r".+:[0-9]{1,9}", place):
        raise ValueError("this should be a file and a line, such as app/orders.py:12.")
    return place


def _https_or_loopback(url: str) -> str:
    if not re.match(r"https://.|http://(localhost|127\.0\.0\.1|\[::1])(:\d+)?(/|$)", url):
        raise ValueError("this should be an https:// URL. Plain http is for loopback alone.")
    return url


def _readable_by(read: Callable[[str], object]) -> AfterValidator:
    return AfterValidator(lambda text: read(text) and text)


Text = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[Text, ...], BeforeValidator(_listed)]
Zone = Annotated[str, AfterValidator(_known_zone)]
PrivateUrl = Annotated[str, AfterValidator(_https_or_loopback)]
Place = Annotated[str, AfterValidator(_file_and_line)]
OverTime = Literal["first", "last", "average", "none"]
CalendarDay = Annotated[str, AfterValidator(_calendar_day)]


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True)
    shorthand_key: ClassVar[str | None] = None
    """The key that bare text is the value of, where it is written in place of the whole entry."""

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, written: Any) -> Any:
        return {} if written is None else cls.expand_shorthand(written)

    @field_validator("tables", "mask", "reviewed", mode="before", check_fields=False)
    @classmethod
    def _not_blank(cls, written: Any) -> Any:
        """Read as absent, a blank here would lift a protection."""
        if written is None:
            raise ValueError("this key has no value. Give it one, or remove it.")
        return written

    @classmethod
    def expand_shorthand(cls, written: Any) -> Any:
        """The mapping that a short form in the file stands for."""
        return {cls.shorthand_key: written} if cls.shorthand_key and isinstance(written, str) else written


class Named(Spec):
    """Something that people have words for."""

    description: str | None = Field(None, description="What it means; shown to people and to the model.")
    synonyms: Names = Field((), description="What people call it, in any language.")
    title: dict[Language, Text] = Field(
        {}, description="Its name in reports, by language (`zh`, `en`). The default is the first synonym in it."
    )

    def words(self) -> tuple[str, ...]:
        return (*self.title.values(), *self.synonyms)

    def display(self, name: str, language: Language) -> str:
        plain = name.replace("_", " ")
        spoken = (word for word in (*self.synonyms, plain) if script_of(word) == language)
        return self.title.get(language) or next(spoken, plain)


class Attested(Spec):
    """A definition that counts toward a report's confidence."""

    source: Source = Field("naming_semantic", description="The evidence for it, which sets its confidence.")
    owner: str | None = Field(None, description="Who could confirm it.")
    evidence: dict[Place, Text] = Field({}, description="Each `file:line` that it rests on, with the line's text.")
    confirmed_by: str | None = Field(None, description="Who confirmed it; `tieout confirm` writes this.")
    confirmed_at: datetime | None = Field(None, description="When they did.")
    confirmed_digest: str | None = Field(
        None, description="The digest of the text that they confirmed. Once that is edited, the confirmation lapses."
    )

    @model_validator(mode="wrap")
    @classmethod
    def _drop_lapsed_confirmation(cls, written: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        spec = validate(written)
        if spec.source != "product_confirmed" or spec.confirmed_digest in (None, spec.digest()):
            return spec
        return spec.model_copy(update={"source": "naming_semantic", "confirmed_by": None, "confirmed_at": None})

    def digest(self) -> str:
        """Of what it defines. Its titles, synonyms and description can change without changing a figure."""
        defining = self.model_dump(exclude={*Named.model_fields, *Attested.model_fields}, exclude_defaults=True)
        return hashlib.sha256(json.dumps(defining, sort_keys=True).encode()).hexdigest()[:12]

    def as_evidence(self, kind: EvidenceKind, name: str) -> Evidence:
        return Evidence(kind=kind, name=name, source=self.source, owner=self.owner, confirmed_by=self.confirmed_by)


class GroupSpec(Named):
    values: Names = Field(min_length=1, description="The stored values in the group.")

    @classmethod
    def expand_shorthand(cls, written: Any) -> Any:
        return {"values": written} if isinstance(written, list) else written


class ColumnSpec(Named):
    sql: Text | None = Field(None, description="Makes it a computed column: an expression over its table's columns.")
    type: Kind | None = Field(None, description="What `sql` gives, where tieout cannot tell.")
    format: Annotated[str, AfterValidator(lambda text: TimeFormat.parse(text).name)] | None = Field(
        None, description="How its dates are stored: `yyyymmdd`, `d/m/yyyy hh:mm`, `unix_seconds`, `unix_milliseconds`."
    )
    values: dict[str, Names] = Field({}, description="Each stored value, with what people call it.")
    groups: dict[str, GroupSpec] = Field({}, description="Named sets of stored values: `南方: [华南, 西南]`.")
    mask: Literal["partial", "full"] | None = Field(
        None,
        description="`partial` shows at most the first three and last four characters; `full` shows none.",
    )
    hidden: bool = Field(False, description="The column does not exist for any caller.")
    stored_timezone: Zone | None = Field(None, description="The zone that this column's times are stored in.")
    split_by: Names = Field(
        (), description="The columns, as `table.column`, across which it is never added up: a currency, say."
    )
    ranked_across: Names = Field((), description="Those of `split_by` whose values can still be ranked: regions, say.")

    @property
    def decides_protection(self) -> bool:
        """It has `mask` or `hidden`. With `hidden: false`, it is open on purpose."""
        return not self.model_fields_set.isdisjoint({"mask", "hidden"})


class TableSpec(Named):
    primary_key: Names = Field((), description="The columns that identify a row, unless the database declares them.")
    label: str | None = Field(None, description="The column that names a row.")
    time: str | None = Field(None, description="The column that periods apply to.")
    require_time_range: bool = Field(False, description="Refuse queries with no lower bound on `time`.")
    approval: bool = Field(False, description="Each read of it waits for a person with `approve`.")
    rules_checked: bool = Field(
        False, description="For a view over a table with rules: its own SQL applies them, so it may be read."
    )
    merge_partitions: bool = Field(
        False, description="On ClickHouse: a row's latest version also replaces those in other partitions."
    )
    reviewed: Names | None = Field(
        None, description="The columns that the masks were chosen for. Any other is protected if it looks sensitive."
    )
    columns: dict[str, ColumnSpec] = Field({}, description="Words and protections for columns; others stay readable.")


class ValiditySpec(Spec):
    model_config = ConfigDict(serialize_by_alias=True)
    start: Text = Field(alias="from", description="The column with a row's first date. NULL is open.")
    to: Text | None = Field(None, description="The column with the first date after its last. NULL is open.")
    through: Text | None = Field(None, description="In place of `to`: the column with its last date, included.")
    at: Text | None = Field(None, description="The date on the many side; the default is that table's `time`.")

    @model_validator(mode="after")
    def _one_end(self) -> Self:
        if (self.to is None) == (self.through is None):
            raise ValueError("Give either `to`, which is not included, or `through`, which is.")
        return self


class JoinRoleSpec(Named):
    shorthand_key = "name"
    name: Annotated[str, Field(pattern=r"^\w+$")] = Field(description="The name that queries use, as for a table.")


class JoinSpec(Attested):
    shorthand_key = "on"
    on: Text = Field(description="`many_table.column = one_table.column`; join several pairs with AND.")
    valid: ValiditySpec | None = Field(None, description="Picks the row of the one side that is in force on a date.")
    role: JoinRoleSpec | None = Field(None, description="Names the one side, where a table is reached in two roles.")
    source: Source = Field("product_confirmed", description="The evidence for it, which sets its confidence.")

    @classmethod
    def expand_shorthand(cls, written: Any) -> Any:
        if isinstance(written, dict):
            # A script that saves the file as YAML 1.1, as PyYAML does, turns `on` to `true`.
            return {"on" if key == "true" else key: value for key, value in written.items()}
        return super().expand_shorthand(written)


class ConversionSpec(Spec):
    model_config = ConfigDict(serialize_by_alias=True)
    start: Text = Field(alias="from", description="The table whose rows may convert, such as trials.")
    to: Text = Field(description="The table whose rows they convert to, such as payments.")
    where: Text | None = Field(None, description="The rows of `to` that count.")
    by: Text = Field(description="The table that both lead to, or a column that both have.")
    within: Annotated[str, _readable_by(read_length)] | None = Field(
        None, description="How soon the `to` row must follow: `30 days`. The default is at any later time."
    )
    matching: Names = Field((), description="More columns that both tables have, and that must be equal.")
    time: Text | None = Field(None, description="The column that dates a `to` row; the default is its table's `time`.")
    count: Text | None = Field(
        None,
        description="In place of a share, counts the `to` rows (`*`) or a column's distinct values in them. "
        "Each is credited to the latest `from` row before it.",
    )


class CohortSpec(Spec):
    of: Text = Field(description="The table of members, such as accounts. Its `time` puts each in a cohort.")
    active: Text = Field(description="The table whose rows show that a member was active, such as logins.")
    where: Text | None = Field(None, description="The rows of `active` that count.")


class MetricSpec(Named, Attested):
    sql: Text | None = Field(None, description="An aggregate over one table: `SUM(orders.amount)`.")
    where: Text | None = Field(None, description="The rows that count: those of `sql`, of `from` or of `of`.")
    formula: Text | None = Field(None, description="Arithmetic over other metrics and `prior()`, in place of `sql`.")
    conversion: ConversionSpec | None = Field(None, description="The share of rows that another row follows.")
    cohort: CohortSpec | None = Field(None, description="The share of members who are active some periods later.")
    time: str | None = Field(None, description="`table.column` for periods; the default is its own table's `time`.")
    undated: bool = Field(False, description="No period applies to it, as to today's stock or a stored counter.")
    via: Names = Field((), description="The tables or `table.column` keys to join through, where two paths exist.")
    dimensions: Names | None = Field(
        None, description="The only columns of its table that it is split or filtered by, with the keys of any joins."
    )
    over_time: OverTime | None = Field(
        None,
        description="Makes it a balance: its value on the period's `first` or `last` date, or the `average` of its"
        " dates. With `none`, a period may hold only one date.",
    )
    per: Names | None = Field(
        None, description="With `first` or `last`: picks the date among the rows that count, for each of these keys."
    )
    snapshot: Literal["day", "moment"] | None = Field(
        None, description="For a balance with times of day: whether a `day`'s rows are one snapshot, or a `moment`'s."
    )
    window: Annotated[str, _readable_by(read_window)] | None = Field(
        None, description="Takes it over the days up to each date: `7 days`, `12 months`, `month to date` or `all`."
    )
    finest_grain: Grain | None = Field(None, description="It has no value for a part of this period.")
    grains: tuple[Grain | Literal["total"], ...] = Field(
        (), description="The only grains that it may be taken by, and `total` for a period with no grain."
    )
    target: Text | None = Field(None, description="The metric that holds its target.")
    unit: str | None = Field(None, description="A currency code, `percent`, or any word.")

    @model_validator(mode="after")
    def _one_definition(self) -> Self:
        if sum(each is not None for each in (self.sql, self.formula, self.conversion, self.cohort)) != 1:
            raise ValueError("A metric needs exactly one of `sql`, `formula`, `conversion` and `cohort`.")
        if self.formula and (self.where or self.time or self.undated or self.via):
            raise ValueError("`where`, `time` and `via` belong on the metrics that the formula is made of.")
        if not self.sql and (self.over_time or self.window or self.finest_grain):
            raise ValueError("`over_time`, `window` and `finest_grain` belong on a metric that has `sql`.")
        if self.dimensions is not None and not self.sql:
            raise ValueError("`dimensions` belongs on a metric that has `sql`.")
        if self.per is not None and (self.window or self.over_time not in ("first", "last")):
            raise ValueError("`per` needs `over_time: first` or `last`, and no `window`.")
        if self.snapshot and (self.window or not self.over_time):
            raise ValueError("`snapshot` needs `over_time`, and no `window`.")
        if self.window and self.over_time == "none":
            raise ValueError("A `window` spans several dates, which `over_time: none` forbids.")
        return self


class RuleSpec(Named, Attested):
    table: Text = Field(description="The table that it filters.")
    where: Text = Field(description="The rows that stay.")
    cascade: bool = Field(False, description="Rows that point at a removed row go too, along joins.")
    waivable: bool = Field(False, description="A person with `waive` may set it aside for a question.")
    source: Source = Field("product_confirmed", description="The evidence for it, which sets its confidence.")


class SegmentSpec(Named, Attested):
    table: Text = Field(description="The table whose rows it picks.")
    where: Text = Field(description="The rows in the segment.")


class PeriodSpec(Named):
    start: CalendarDay = Field(description="The first day: `MM-DD` for every year, or `YYYY-MM-DD`.")
    end: CalendarDay = Field(description="The last day, included, written the same way.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if len(self.start) != len(self.end):
            raise ValueError("Write both `start` and `end` with a year, or both without.")
        if len(self.start) > len("MM-DD") and self.start > self.end:
            raise ValueError("`start` is after `end`.")
        return self


class NoteSpec(Attested):
    shorthand_key = "text"
    text: Text = Field(description="Something that the model should know.")
    tables: Names = Field((), description="The tables that it concerns; with none, it concerns every question.")


class ExampleSpec(Attested):
    question: Text = Field(description="A question as people ask it.")
    sql: Text = Field(description="The query that is confirmed to answer it.")
    query: Text | None = Field(
        None, description="The same as a metric query in JSON, which answers it with no model. Confirming writes this."
    )
    source: Source = Field("product_confirmed", description="The evidence for it, which sets its confidence.")


class RoleSpec(Spec):
    rows: dict[str, Text] = Field({}, description="For each table, the rows that the role may see. Always cascades.")
    unmask: Names = Field((), description="The masked columns that it sees in full, as `table.column`.")
    can: Annotated[frozenset[Permission], BeforeValidator(_listed)] = Field(
        frozenset[Permission]({"ask"}), description="Its permissions."
    )
    words: dict[str, Text] = Field({}, description="The metric that a shared word means to this role.")


class PeopleSpec(Spec):
    claims: dict[str, Names] = Field(
        min_length=1, description="What they have in common: each claim must hold one of its values."
    )
    role: Text | None = Field(None, description="Their role. With none, they have `ask` alone, and masks apply.")


class ProviderSpec(Spec):
    kind: Literal["oidc", "feishu"] = Field("oidc", description="OpenID Connect, or an app in Feishu or Lark.")
    issuer: PrivateUrl = Field(description="The OpenID Connect issuer's URL, or that of Feishu's open platform.")
    client_id: Text = Field(description="tieout's client id there.")
    client_secret: SecretStr | None = Field(None, description="Its secret, unless it is a public client.")
    title: Text | None = Field(None, description="The provider's name on the sign-in button.")
    scopes: Names = Field(("email", "profile"), description="The scopes to ask for, besides `openid`.")
    user_claim: Literal["sub", "email"] = Field("sub", description="The claim that identifies a person.")
    people: tuple[PeopleSpec, ...] = Field((), description="Who is let in. The first entry that fits decides.")


Layout = Literal["crosstab", "statement"]


PARQUET = frozenset({".parquet", ".pq"})


class FilePart(Spec):
    shorthand_key = "path"
    path: Text = Field(description="A CSV, Excel or Parquet file, from the project folder.")
    sheet: str | None = Field(None, description="The workbook's sheet; the default is the first.")
    block: str | None = Field(None, description="Of tables that stand one under another, the title of this one.")
    label: str | None = Field(None, description="What `label_column` holds for its rows; the default is its name.")


class FileSpec(FilePart):
    more: tuple[FilePart, ...] = Field((), description="Further CSV files or sheets with the same header, to append.")
    label_column: Text | None = Field(None, description="A column to add, which says what sheet or file a row is of.")
    encoding: Text = Field("utf-8", description="A CSV file's encoding: gb18030 for Chinese Excel.")
    header_row: int | None = Field(None, gt=0, description="The header's row, from 1, if tieout does not find it.")
    dates: Literal["dmy", "mdy", "ymd"] | None = Field(None, description="The order in a date such as 01/02/2024.")
    decimal: Literal["point", "comma"] | None = Field(None, description="The decimal mark, for 1.234 or 1,234.")
    text: Names = Field((), description="The columns to keep as text, whatever they hold.")
    layout: Layout | None = Field(
        None, description="`crosstab` turns columns of periods into rows; `statement` also makes lines columns."
    )
    year: int | None = Field(None, ge=1900, le=2200, description="The year of the first period, if no title gives it.")
    totals: dict[str, bool] = Field({}, description="For the labels of some rows, whether they add up other rows.")

    @model_validator(mode="after")
    def _appends_cells(self) -> Self:
        if self.more and any(Path(part.path).suffix.lower() in PARQUET for part in self.parts):
            raise ValueError("`more` is for CSV files and sheets.")
        return self

    @property
    def parts(self) -> list[Self]:
        """An entry for each of its files or sheets alone."""
        first = self.model_copy(update={"more": ()})
        return [first, *(first.model_copy(update=part.model_dump()) for part in self.more)]


class Limits(Spec):
    max_rows: int = Field(1000, gt=0, description="Rows fetched from one query.")
    timeout_s: float = Field(15, gt=0, allow_inf_nan=False, description="Seconds that one query may run.")
    max_scan_rows: int = Field(50_000_000, gt=0, description="Rows that one query may be expected to examine.")
    max_scan_bytes: ByteSize = Field(
        ByteSize(100 * 10**9), gt=0, description="Bytes that one query may scan where scans are billed, as in `20 GB`."
    )
    max_profile_bytes: ByteSize = Field(
        ByteSize(200 * 10**9),
        gt=0,
        description="Billed bytes for `init`, `sync` and value lookups, in one command or one day of a server.",
    )
    max_result_bytes: int = Field(20_000_000, gt=0, description="Bytes in one result.")
    max_export_rows: int = Field(2_000_000, gt=0, description="Rows in one export. A longer one fails.")
    export_timeout_s: float = Field(300, gt=0, allow_inf_nan=False, description="Seconds that one export may run.")


class CodeSpec(Spec):
    shorthand_key = "path"
    path: Text | None = Field(None, description="A folder, relative to the project's.")
    sourcebot: PrivateUrl | None = Field(None, description="A Sourcebot server's URL, in place of `path`.")
    repo: Text | None = Field(None, description="The repository's name there: `github.com/acme/shop`.")
    api_key: SecretStr | None = Field(None, description="Its API key, unless it allows anonymous access.")
    exclude: Names = Field((), description="More files or folders to leave out, as patterns: `config/*`, `*.snap`.")

    def folder(self, home: Path) -> Path | None:
        return (home / Path(self.path).expanduser()).resolve() if self.path else None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if bool(self.path) == bool(self.sourcebot) or bool(self.sourcebot) != bool(self.repo):
            raise ValueError("Give either `path`, or `sourcebot` with `repo`.")
        return self


MIN_SECRET = 24


class WritesSpec(Spec):
    database: SecretStr = Field(description="The URL that fixes are previewed and written through: the primary.")
    tables: Names = Field(min_length=1, description="The tables that a fix may change.")
    approvals: int = Field(1, ge=1, description="How many different people must approve a fix.")
    max_rows: int = Field(1000, gt=0, le=100_000, description="Rows that one fix may change.")
    allow_irreversible: bool = Field(
        False, description="Take fixes that could not be undone: with a cascade, a trigger or no transaction."
    )


class WebhookSpec(Spec):
    url: PrivateUrl = Field(repr=False, description="Where each event of the audit trail is posted.")
    secret: SecretStr = Field(description=f"The key that signs each post: {MIN_SECRET} characters or more.")

    @field_validator("secret")
    @classmethod
    def _long_enough(cls, secret: SecretStr) -> SecretStr:
        if len(secret.get_secret_value()) < MIN_SECRET:
            raise ValueError(f"this is shorter than {MIN_SECRET} characters. Make one with `openssl rand -hex 32`.")
        return secret


class ApprovalsSpec(Spec):
    reads: int = Field(1, ge=1, description="How many different people must approve a read.")
    scan_rows: int | None = Field(
        None, gt=0, description="A query that is expected to examine more rows than this waits for approval."
    )
    expire_hours: float = Field(
        168, gt=0, le=8760, description="How long a request waits, and how long an approved read may be run."
    )
    self_approve: Annotated[frozenset[Literal["reads", "fixes"]], BeforeValidator(_listed)] = Field(
        frozenset(), description="What askers may approve for themselves, in a team of one: `reads`, `fixes` or both."
    )
    webhook: WebhookSpec | None = Field(None, description="Announces requests and decisions to another system.")
