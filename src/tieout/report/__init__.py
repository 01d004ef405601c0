"""Findings become a report: the answer, with each figure tied to its cell, and the table, chart and caveats."""

from tieout.report.export import Format, export
from tieout.report.messages import say
from tieout.report.model import Display, Report
from tieout.report.reporter import Reporter
from tieout.report.sql import lay_out

__all__ = ["Display", "Format", "Report", "Reporter", "export", "lay_out", "say"]
