"""The keys of tieout.yaml that say how the business divides time."""

from typing import Literal

from pydantic import Field, field_validator

from tieout.project.specs import Spec


class FiscalYearSpec(Spec):
    starts: str = Field(description="Its first day, as `MM-01`.")
    named_for: Literal["start", "end"] = Field("end", description="FY2027 is the year that starts, or ends, in 2027.")
    default: bool = Field(False, description="Whether a plain quarter or year in a question is the fiscal one.")

    @field_validator("starts", mode="before")
    @classmethod
    def _first_of_a_month(cls, written: object) -> object:
        if written not in [f"{month:02}-01" for month in range(1, 13)]:
            raise ValueError("this should be the first day of a month, such as 04-01.")
        return written

    @property
    def first_month(self) -> int:
        return int(self.starts[:2])
