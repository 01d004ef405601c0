"""The Python API, behind `tieout.open`."""

from tieout.interfaces.python.project import OpenProject
from tieout.interfaces.python.results import ProjectAnswer, ProjectReport, QueryResult

__all__ = ["OpenProject", "ProjectAnswer", "ProjectReport", "QueryResult"]
