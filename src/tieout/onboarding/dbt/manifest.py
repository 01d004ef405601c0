"""The parts of dbt's `manifest.json` and `semantic_manifest.json` that tieout reads.

The older YAML spec puts aggregates in a semantic model's `measures`, and the current one in each simple metric.
"""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator
from pydantic_core import from_json

from tieout.errors import Refusal

FILES = ("manifest.json", "semantic_manifest.json")
MAX_BYTES = 1_000_000_000

_HINT = "Run `dbt parse` or `dbt build`, and name the project's `target` folder."


class Part(BaseModel, frozen=True, coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, written: Any) -> Any:
        return {key: value for key, value in written.items() if value is not None} if type(written) is dict else written


class Described(Part, frozen=True):
    name: str
    description: str = ""
    label: str = ""


class Element(Described, frozen=True):
    expr: str = ""

    @property
    def sql(self) -> str:
        return self.expr or self.name


class Entity(Element, frozen=True):
    type: str


class ValidityParams(Part, frozen=True):
    is_start: bool = False
    is_end: bool = False


class TimeParams(Part, frozen=True):
    time_granularity: str = "day"
    validity_params: ValidityParams = ValidityParams()


class Dimension(Element, frozen=True):
    type: str
    is_partition: bool = False
    type_params: TimeParams = TimeParams()


class PercentileParams(Part, frozen=True):
    percentile: float = 0.5
    use_discrete_percentile: bool = False
    use_approximate_percentile: bool = False


class NonAdditiveDimension(Part, frozen=True):
    name: str
    window_choice: Literal["min", "max"] = "min"
    window_groupings: tuple[str, ...] = ()


class Aggregation(Part, frozen=True):
    agg: str
    agg_params: PercentileParams = PercentileParams()
    agg_time_dimension: str = ""
    non_additive_dimension: NonAdditiveDimension | None = None


class Measure(Element, Aggregation, frozen=True):
    pass


class MetricAggregation(Aggregation, frozen=True):
    semantic_model: str
    expr: str = ""


class Relation(Part, frozen=True):
    alias: str
    schema_name: str


class Defaults(Part, frozen=True):
    agg_time_dimension: str = ""


class SemanticModel(Described, frozen=True):
    node_relation: Relation
    defaults: Defaults = Defaults()
    primary_entity: str = ""
    entities: tuple[Entity, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    measures: tuple[Measure, ...] = ()

    def entity(self, name: str) -> Entity | None:
        return next((each for each in self.entities if each.name.lower() == name.lower()), None)

    def dimension(self, name: str) -> Dimension | None:
        return next((each for each in self.dimensions if each.name.lower() == name.lower()), None)


class WhereFilter(Part, frozen=True):
    where_sql_template: str


class Filters(Part, frozen=True):
    where_filters: tuple[WhereFilter, ...] = ()


class Filtered(Part, frozen=True):
    filter: Filters = Filters()

    @property
    def templates(self) -> tuple[str, ...]:
        return tuple(each.where_sql_template.strip() for each in self.filter.where_filters)


class Window(Part, frozen=True):
    count: int
    granularity: str


class Input(Filtered, frozen=True):
    """A measure or a metric, as another metric uses it."""

    name: str
    alias: str = ""
    fill_nulls_with: int | None = None
    join_to_timespine: bool = False
    offset_window: Window | None = None
    offset_to_grain: str = ""


class CumulativeParams(Part, frozen=True):
    metric: Input | None = None
    window: Window | None = None
    grain_to_date: str = ""
    period_agg: str = "first"


class ConstantProperty(Part, frozen=True):
    base_property: str
    conversion_property: str


class ConversionParams(Part, frozen=True):
    entity: str
    calculation: str = "conversion_rate"
    window: Window | None = None
    base_measure: Input | None = None
    base_metric: Input | None = None
    conversion_measure: Input | None = None
    conversion_metric: Input | None = None
    constant_properties: tuple[ConstantProperty, ...] = ()


class TypeParams(Part, frozen=True):
    measure: Input | None = None
    metric_aggregation_params: MetricAggregation | None = None
    fill_nulls_with: int | None = None
    join_to_timespine: bool = False
    expr: str = ""
    numerator: Input | None = None
    denominator: Input | None = None
    metrics: tuple[Input, ...] = ()
    window: Window | None = None
    grain_to_date: str = ""
    cumulative_type_params: CumulativeParams = CumulativeParams()
    conversion_type_params: ConversionParams | None = None


class Metric(Described, Filtered, frozen=True):
    type: str
    type_params: TypeParams


class SemanticManifest(Part, frozen=True):
    semantic_models: tuple[SemanticModel, ...] = ()
    metrics: tuple[Metric, ...] = ()
    saved_queries: tuple[Described, ...] = ()


class Constraint(Part, frozen=True):
    type: str
    columns: tuple[str, ...] = ()
    to: str = ""
    to_columns: tuple[str, ...] = ()


class NodeColumn(Described, frozen=True):
    constraints: tuple[Constraint, ...] = ()


class TestMetadata(Part, frozen=True):
    name: str = ""
    arguments: Annotated[dict[str, Any], Field(validation_alias="kwargs")] = {}


class NodeConfig(Part, frozen=True):
    materialized: str = ""
    where: str = ""


class DependsOn(Part, frozen=True):
    nodes: tuple[str, ...] = ()


class Node(Described, frozen=True):
    """A model, a seed, a snapshot, a source or a test."""

    resource_type: str
    schema_name: str = ""
    alias: str = ""
    config: NodeConfig = NodeConfig()
    columns: dict[str, NodeColumn] = {}
    constraints: tuple[Constraint, ...] = ()
    test_metadata: TestMetadata = TestMetadata()
    attached_node: str = ""
    column_name: str = ""
    depends_on: DependsOn = DependsOn()

    @model_validator(mode="before")
    @classmethod
    def _name_the_schema(cls, written: Any) -> Any:
        """pydantic reserves the name `schema`."""
        return written | {"schema_name": written.get("schema") or ""} if isinstance(written, dict) else written

    @property
    def is_relation(self) -> bool:
        return self.resource_type in ("model", "seed", "snapshot") and self.config.materialized != "ephemeral"


class Manifest(Part, frozen=True):
    nodes: dict[str, Node] = {}


class DbtProject(Manifest, SemanticManifest, frozen=True):
    @classmethod
    def read(cls, path: Path) -> Self:
        """From a dbt project, its `target` folder, or a manifest in it. The other manifest is read too."""
        folder = path.parent if path.is_file() else path / "target" if (path / "dbt_project.yml").is_file() else path
        files = [path] if path.is_file() and path.name not in FILES else [folder / name for name in FILES]
        parts: dict[str, Any] = {}
        for file in filter(Path.is_file, files):
            parts |= _read(file)
        if not any(parts.values()):
            raise Refusal("bad_arguments", f"There is no dbt manifest with models in {folder.resolve()}.", _HINT)
        return cls(**parts)


def _read(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise Refusal("bad_arguments", f"{file} is larger than {MAX_BYTES:,} bytes.", "Import a smaller project.")
        document = from_json(file.read_text("utf-8-sig"))
        shape = Manifest if isinstance(document, dict) and "nodes" in document else SemanticManifest
        return dict(shape.model_validate(document))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
    except (OSError, ValueError) as error:
        cause = str(error)
    raise Refusal("bad_arguments", f"{file} cannot be read as a dbt manifest: {cause}.", _HINT)
