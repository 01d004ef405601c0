"""The joins along which a view can take the rules of a table that it reads."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from tieout.catalog.model import Join, Table
from tieout.catalog.reach import reach


class ViewPaths:
    def __init__(self, tables: Mapping[str, Table], joins: Iterable[Join]) -> None:
        self._tables = tables
        self._from: dict[str, list[Join]] = defaultdict(list)
        self._above: dict[str, list[str]] = defaultdict(list)
        for join in joins:
            self._from[join.many].append(join)
            self._above[join.many].append(join.one)
            if self._is_one_to_one(join):
                self._above[join.one].append(join.many)

    def between(self, view: str, table: str) -> list[tuple[Join, ...]]:
        """The shortest path that starts with each of the view's joins."""
        found = []
        for first in filter(self._leads_to_owner, self._from[view]):
            paths = {view: (), first.one: (first,)}
            for name in reach(first.one, lambda name: (j.one for j in self._from[name] if self._leads_to_owner(j))):
                for join in filter(self._leads_to_owner, self._from[name]):
                    paths.setdefault(join.one, (*paths[name], join))
            found += [paths[table]] if paths.get(table) else []
        return found

    def _leads_to_owner(self, join: Join) -> bool:
        """Not so from a customer to their first order: the row may total all the other orders too."""
        return self._is_one_to_one(join) or join.many not in reach(join.one, self._above.__getitem__)

    def _is_one_to_one(self, join: Join) -> bool:
        return not join.valid and self._tables[join.many].is_unique_on(join.many_columns)
