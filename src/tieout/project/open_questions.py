"""The keys of tieout.yaml for what the data could not settle, and a person must."""

from datetime import datetime
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from tieout.language.scripts import Language
from tieout.project.specs import Names, Spec, Text

Wording = Annotated[
    dict[Language, Text],
    BeforeValidator(lambda written: {"en": written} if isinstance(written, str) else written),
    Field(min_length=1),
]
Withheld = Literal["figures", "periods", "totals"]


def in_language(wording: Wording, language: Language) -> str:
    return wording.get(language) or next(iter(wording.values()))


class OptionSpec(Spec):
    text: Wording = Field(description="The answer in plain words, by language (`zh`, `en`).")
    metric: dict[str, Any] = Field({}, description="The keys that it sets on each of the question's metrics.")
    define: dict[Literal["tables", "metrics", "rules"], dict[str, Any]] = Field(
        {}, description="What else it writes into the project, in the form of tieout.yaml."
    )
    combines: bool = Field(False, description="It can be chosen with others that do. The rows of each then count.")
    withhold: bool = Field(False, description="With this answer, the figures stay withheld.")

    def keys_for(self, metric: str) -> dict[str, Any]:
        return {**self.metric, **self.define.get("metrics", {}).get(metric, {})}


class OpenQuestionSpec(Spec):
    text: Wording = Field(description="The question in plain words, by language (`zh`, `en`).")
    metrics: Names = Field(min_length=1, description="The metrics that depend on its answer.")
    withholds: Withheld = Field(
        "figures",
        description="What is not given until then: any `figures`, those for `periods`, or `totals` across `column`.",
    )
    column: str | None = Field(None, description="For `totals`: the `table.column` that the figures are split by.")
    options: tuple[OptionSpec, ...] = Field((), max_length=26, description="The possible answers: A, B and so on.")
    answer: str | None = Field(None, description="The letters that were chosen; `tieout answer` writes this.")
    answered_by: str | None = Field(None, description="Who chose it.")
    answered_at: datetime | None = Field(None, description="When they did.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.withholds == "totals") != bool(self.column):
            raise ValueError("`withholds: totals` and `column` go together.")
        if self.answer is not None and not self.chosen:
            raise ValueError("`answer` should be the letter of one of the options.")
        return self

    @property
    def lettered(self) -> dict[str, OptionSpec]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def chosen(self) -> OptionSpec | None:
        return self.option(self.answer or "")

    def option(self, letters: str) -> OptionSpec | None:
        """That of a letter, or one that stands for several, as in "A,C"."""
        options = [self.lettered.get(letter.strip()) for letter in letters.split(",")]
        if len(options) == 1:
            return options[0]
        parts = [each for each in options if each and each.combines and "where" in each.metric]
        if len(parts) < len(options):
            return None
        text = {language: "; ".join(in_language(each.text, language) for each in parts) for language in parts[0].text}
        return OptionSpec(text=text, metric={"where": " OR ".join(each.metric["where"] for each in parts)})

    @property
    def is_in_force(self) -> bool:
        """It has no answer, or one that leaves its figures withheld."""
        return self.chosen is None or self.chosen.withhold
