"""Reading the datasets that a project uses, from the tables' metadata, which is not billed.

No key is reported. BigQuery does not enforce those that a table declares, so the data is tested for them instead.
"""

from google.cloud import bigquery

from tieout.engines.bigquery.account import BigQueryAccount
from tieout.engines.bigquery.connection import PATIENCE, BigQueryConnection, as_driver_errors
from tieout.engines.parallel import in_parallel
from tieout.engines.pooled import SCHEMA_LIMITS
from tieout.engines.schema import ColumnInfo, Schema, TableInfo, digest
from tieout.engines.syntax.bigquery import SYNTAX
from tieout.engines.urls import bad_url
from tieout.engines.views import is_not_built_in, trace_views
from tieout.errors import suggest
from tieout.project.kinds import Kind

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("INTEGER", "INT64"), "integer"),
    **dict.fromkeys(("FLOAT", "FLOAT64"), "float"),
    **dict.fromkeys(("NUMERIC", "BIGNUMERIC"), "decimal"),
    **dict.fromkeys(("BOOLEAN", "BOOL"), "boolean"),
    "STRING": "text",
    "DATE": "date",
    "DATETIME": "datetime",
    "TIMESTAMP": "zoned_datetime",
}
_SQL_NAMES = {"INTEGER": "INT64", "FLOAT": "FLOAT64", "BOOLEAN": "BOOL"}
_MAX_FETCHED_FOR_VERSION = 40
_DEFINITIONS = "SELECT BIT_XOR(FARM_FINGERPRINT(ddl)) FROM `{}`.INFORMATION_SCHEMA.TABLES"


def kind_of(field: bigquery.SchemaField) -> Kind:
    return "other" if field.mode == "REPEATED" else _KINDS.get(field.field_type, "other")


def schema_version(connection: BigQueryConnection, account: BigQueryAccount) -> str:
    """Each table takes a request. Where there are many, one query is quicker, and is billed as 10 MB for a dataset."""
    with as_driver_errors():
        datasets = _datasets(connection, account)
        if len(listed := _listed(connection, datasets)) <= _MAX_FETCHED_FOR_VERSION:
            tables = _fetched(connection, listed)
            return digest([account.dataset, [(table.reference, table.schema, _query_of(table)) for table in tables]])

    def fingerprint(dataset: str) -> list[object]:
        with connection.stream(_DEFINITIONS.format(dataset), SCHEMA_LIMITS) as rows:
            return [row.values() for row in rows]

    return digest([account.dataset, datasets, list(map(fingerprint, datasets))])


def read_schema(connection: BigQueryConnection, account: BigQueryAccount) -> Schema:
    with as_driver_errors():
        fetched = _fetched(connection, _listed(connection, _datasets(connection, account)))
    tables = [_table_info(table, connection.project) for table in fetched]
    definitions = {info.relation: _query_of(table) for info, table in zip(tables, fetched, strict=True) if info.is_view}
    search_path = (account.dataset,) if account.dataset else ()
    traced = trace_views(tables, definitions, "bigquery", is_not_built_in(SYNTAX))
    return Schema(search_path, traced, connection.project)


def _datasets(connection: BigQueryConnection, account: BigQueryAccount) -> list[str]:
    """As `project.dataset`. With no dataset in the URL, all of its project's are read."""
    named = {name if "." in name else f"{connection.project}.{name}" for name in account.others}
    if account.dataset and not named:
        return [f"{connection.project}.{account.dataset}"]
    found = []
    for project in sorted({connection.project, *(name.rpartition(".")[0] for name in named)}):
        own = [each.dataset_id for each in connection.client.list_datasets(project, **PATIENCE)]
        if project == connection.project and account.dataset not in (None, *own):
            raise bad_url("names a dataset that this account does not have", suggest(account.dataset or "", own))
        for name in sorted(own):
            if f"{project}.{name.lower()}" in named or (
                project == connection.project and account.dataset in (None, name)
            ):
                found.append(f"{project}.{name}")
    return found


def _listed(connection: BigQueryConnection, datasets: list[str]) -> list[bigquery.TableReference]:
    return [table.reference for dataset in datasets for table in connection.client.list_tables(dataset, **PATIENCE)]


def _fetched(connection: BigQueryConnection, listed: list[bigquery.TableReference]) -> list[bigquery.Table]:
    return in_parallel(lambda table: connection.client.get_table(table, **PATIENCE), sorted(listed, key=str))


def _query_of(table: bigquery.Table) -> str:
    return str(table.view_query or table.mview_query or "")


def _table_info(table: bigquery.Table, home: str) -> TableInfo:
    columns = (ColumnInfo(f.name, _type_of(f), kind_of(f), f.mode != "REQUIRED", f.description) for f in table.schema)
    partitions = table.time_partitioning or table.range_partitioning
    partition_column = partitions and (partitions.field or "_PARTITIONTIME")
    needs_filter = table.require_partition_filter and f"Each query must filter it by {partition_column}."
    return TableInfo(
        table.dataset_id if table.project == home else f"{table.project}.{table.dataset_id}",
        table.table_id,
        tuple(columns),
        sorted_by=tuple(table.clustering_fields or ()),
        partitioned_by=(partition_column,) if partition_column else (),
        rows=table.num_rows if table.table_type == "TABLE" else None,
        comment=" ".join(filter(None, (table.description, needs_filter))) or None,
        is_view="VIEW" in (table.table_type or ""),
        reads=None if table.table_type == "SNAPSHOT" else (),  # it shows another table's rows as they were
        place=(table.project, table.dataset_id),
    )


def _type_of(field: bigquery.SchemaField) -> str:
    name = _SQL_NAMES.get(field.field_type, field.field_type)
    if field.fields:
        name = f"STRUCT<{', '.join(f'{inner.name} {_type_of(inner)}' for inner in field.fields)}>"
    return f"ARRAY<{name}>" if field.mode == "REPEATED" else str(name)
