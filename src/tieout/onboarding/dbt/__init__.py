"""`tieout import dbt`: a dbt project's models and metrics, as definitions that give MetricFlow's figures."""

from tieout.onboarding.dbt.importer import DbtImport, import_dbt

__all__ = ["DbtImport", "import_dbt"]
