"""Apache Ossie, the interchange format for semantic models, which dbt also reads and writes."""

from tieout.onboarding.ossie.export import export_ossie
from tieout.onboarding.ossie.importer import import_ossie

__all__ = ["export_ossie", "import_ossie"]
