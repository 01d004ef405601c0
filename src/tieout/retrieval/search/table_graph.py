"""Which tables are used together: those that a join connects, or that a key's name seems to."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from operator import eq

import numpy as np

from tieout.catalog.model import Catalog, Table
from tieout.language.identifiers import words
from tieout.retrieval.search.bm25 import Scores
from tieout.retrieval.search.terms import terms

Key = tuple[str, ...]

KEY_ENDING = re.compile(r"(id|key|code|编号|编码)$", re.IGNORECASE)
BARE_KEYS = {(), ("id",), ("key",), ("code",), ("name",)}
MAX_OWNERS = 2
MAX_SAME_PREFIX = 4
MAX_JOIN_PATH = 3


class TableGraph:
    """Tables are identified by their position in the catalog."""

    def __init__(self, catalog: Catalog) -> None:
        position = {name: at for at, name in enumerate(catalog.tables)}
        pairs = {(join.many, join.one) for join in catalog.joins} | set(_implied_by_names(catalog))
        edges = sorted({(position[a], position[b]) for pair in pairs for a, b in (pair, pair[::-1]) if a != b})
        self._from, self._to = np.array(edges, dtype=np.intp).reshape(-1, 2).T
        self.degrees = np.bincount(self._from, minlength=len(position))
        self._neighbours: dict[int, list[int]] = defaultdict(list)
        for start, end in edges:
            self._neighbours[start].append(end)

    def best_neighbour(self, scores: Scores) -> Scores:
        """For each table, along the last axis, the highest score among the tables next to it."""
        best = np.zeros_like(scores)
        np.maximum.at(best.T, self._to, scores.T[self._from])
        return best

    def join_path(self, start: int, goals: Collection[int]) -> list[int]:
        """The fewest tables that must be joined through to get from one table to any of the others."""
        seen = {start}
        paths: deque[tuple[int, list[int]]] = deque([(start, [])])
        while paths:
            table, between = paths.popleft()
            for neighbour in self._neighbours.get(table, ()):
                if neighbour in goals:
                    return between
                if neighbour not in seen and len(between) < MAX_JOIN_PATH:
                    seen.add(neighbour)
                    paths.append((neighbour, [*between, neighbour]))
        return []


def _implied_by_names(catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Warehouses seldom declare keys. `customer_id` points at a table with that key, or at `dim_customers`."""
    owners: dict[Key, dict[str, None]] = defaultdict(dict)
    for table in catalog.tables.values():
        for name in _own_keys(table):
            if (key := _key(name)) not in BARE_KEYS:
                owners[key][table.name] = None
    joined = {(join.many, column) for join in catalog.joins for column in join.many_columns}
    for table in catalog.tables.values():
        for column in table.columns:
            candidates = [name for name in owners.get(_key(column), ()) if name != table.name]
            if candidates and (table.name, column) not in joined and table.primary_key != (column,):
                yield from ((table.name, owner) for owner in _nearest(table.name, candidates))


def _own_keys(table: Table) -> Iterator[str]:
    if len(table.primary_key) > 1:
        return
    yield from table.primary_key or filter(KEY_ENDING.search, list(table.columns)[:1])
    yield from (f"{word} id" for word in terms(table.info.name)[-1:])


def _key(column: str) -> Key:
    """Without the letter or two that may stand for its table: `o_custkey` is `c_custkey`."""
    return tuple(terms(re.sub(r"^[a-z]{1,2}_(?=\w{5})", "", column, flags=re.IGNORECASE)))


def _nearest(table: str, candidates: Sequence[str]) -> list[str]:
    """The candidates in the same schema, or with the same prefix, unless there are too many to choose from."""
    shared = {name: sum(takewhile(bool, map(eq, words(table), words(name)))) for name in candidates}
    most = max(shared.values())
    nearest = [name for name in candidates if shared[name] == most]
    return nearest if len(nearest) <= (MAX_SAME_PREFIX if most else MAX_OWNERS) else []
