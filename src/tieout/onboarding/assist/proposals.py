"""What a model proposes for a table. A part that is malformed is dropped, and the rest is kept."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, OnErrorOmit, StringConstraints, ValidationError, WrapValidator
from pydantic_core.core_schema import ValidatorFunctionWrapHandler

from tieout.language.scripts import Language, script_of
from tieout.onboarding.draft.model import Kind

MAX_SYNONYMS = 6
PROPOSED = "proposed by the model"


def _or_none(written: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(written)
    except ValidationError:
        return None


Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40, pattern=r"^\p{L}+([ '-]\p{L}+){0,4}$")]
"""Words alone. Digits and brackets could state a code's meaning or a unit, which no test could check."""
Lenient = WrapValidator(_or_none)
Private = Literal["credential", "identity", "contact", "personal", "birth_date", "pay", "name"]


class Naming(BaseModel, frozen=True):
    en: Annotated[Name | None, Lenient] = None
    zh: Annotated[Name | None, Lenient] = None
    synonyms: Annotated[list[OnErrorOmit[Name]] | None, Lenient] = None

    @property
    def titles(self) -> dict[Language, str]:
        return {script_of(name): name for name in (self.en, self.zh) if name}

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys((*self.titles.values(), *(self.synonyms or ())[:MAX_SYNONYMS])))

    def titled(self, en: str, zh: str) -> "Naming":
        """Its titles, each within a pattern such as "average {}"."""
        return Naming(en=self.en and en.format(self.en), zh=self.zh and zh.format(self.zh))


class ColumnProposal(Naming, frozen=True):
    references: Annotated[str | None, Lenient] = None
    kinds: Annotated[list[OnErrorOmit[Kind]] | None, Lenient] = None
    sensitive: Annotated[
        Private | None, Lenient, BeforeValidator(lambda kind: "personal" if kind is True else kind)
    ] = None


class TableProposal(Naming, frozen=True):
    columns: Annotated[dict[str, OnErrorOmit[ColumnProposal]] | None, Lenient] = None


class _Reply(BaseModel):
    tables: dict[str, OnErrorOmit[TableProposal]]


def read_proposals(text: str) -> dict[str, TableProposal] | None:
    """None for a reply that holds none. Some models put it in a code fence."""
    found = re.search(r"\{.*\}", text, re.DOTALL)
    try:
        return found and _Reply.model_validate_json(found[0]).tables
    except ValidationError:
        return None
