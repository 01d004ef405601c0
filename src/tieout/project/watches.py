"""The parts of tieout.yaml that concern schedules and alerts."""

from pydantic import Field, SecretStr

from tieout.project.specs import Names, Spec


class DestinationSpec(Spec):
    shorthand_key = "url"
    url: SecretStr = Field(description="An Apprise URL: mail, Slack, Teams, DingTalk, WeCom, Feishu or a webhook.")
    roles: Names = Field((), description="The roles that may send to it. With none, only the operator may.")


class WatchesSpec(Spec):
    per_user: int = Field(100, gt=0, description="Schedules and alerts that one user may have.")
    runs_per_day: int = Field(2000, gt=0, description="Runs that one user's schedules and alerts may make in a day.")
    wait_minutes: float = Field(120, ge=0, le=1440, description="How long a run waits for data that is late.")
