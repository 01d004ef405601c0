"""The evidence for a definition, and its confidence score."""

from typing import Literal

from pydantic import BaseModel

Source = Literal[
    "product_confirmed", "code_verified", "db_constraint", "bi_sql", "data_evidence", "naming_semantic", "guess"
]

SCORES: dict[Source, float] = {
    "product_confirmed": 0.95,
    "code_verified": 0.95,
    "db_constraint": 0.90,
    "bi_sql": 0.90,
    "data_evidence": 0.75,
    "naming_semantic": 0.50,
    "guess": 0.30,
}


EvidenceKind = Literal["metric", "rule", "join", "segment", "note", "table", "sql"]


class Evidence(BaseModel, frozen=True):
    """One definition that an answer rests on. The kind `sql` is free SQL, which rests on names alone."""

    kind: EvidenceKind
    name: str
    source: Source
    owner: str | None = None
    confirmed_by: str | None = None

    @property
    def score(self) -> float:
        return SCORES[self.source]
