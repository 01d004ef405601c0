"""Query results become a report: the answer, with each figure traced to its cell, and the table, chart and caveats."""

from tieout.report.export import Format
from tieout.report.messages import say
from tieout.report.model import Display, Report
from tieout.report.passages import StepResult
from tieout.report.reporter import Reporter
from tieout.report.sql import format_sql

__all__ = ["Display", "Format", "Report", "Reporter", "StepResult", "format_sql", "say"]
