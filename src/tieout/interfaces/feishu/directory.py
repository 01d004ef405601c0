"""Turning Feishu's open ids into callers, by the same rules as at sign-in. Nothing is cached."""

import logging
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tieout.app import Service
from tieout.app.auth import Logins
from tieout.app.auth.feishu import FeishuProvider
from tieout.errors import Refusal, SetupError
from tieout.project import FILE_NAME, Caller
from tieout.project.specs import ProviderSpec

MAX_MEMBERS = 500
"""A larger group's members are not checked, so its answers are sent privately."""

log = logging.getLogger(__name__)


class FeishuDirectory:
    def __init__(self, service: Service) -> None:
        self._service, self._logins = service, Logins(service.signin)
        self._name, spec = self._app()
        self.api = FeishuProvider(spec).api

    def caller(self, open_id: str) -> Caller:
        identity = self._logins.admit(self._name, self._provider().claims_of(open_id))
        self._service.signin.remember(identity)
        return identity.caller

    def of_group(self, group_id: str) -> list[Caller] | None:
        """None unless every member is known to have access."""
        try:
            members = self._members(group_id)
            callers = self._callers(members)
        except Refusal as refusal:
            log.warning("The members of %s are not known, so answers go to the asker alone. %s", group_id, refusal)
            return None
        return list(callers.values()) if members and callers.keys() == set(members) else None

    def approvers(self, known: Iterable[str]) -> dict[str, Caller]:
        """The approvers among `known`, and among those whom `people` names by id or by department."""
        open_ids, roles, (_, spec) = set(known), self._service.project.roles, self._app()
        for entry in spec.people:
            if entry.role in roles and "approve" in roles[entry.role].can:
                open_ids.update(
                    entry.claims.get("sub", ()), *map(self._department_members, entry.claims.get("department_ids", ()))
                )
        return {
            open_id: caller for open_id, caller in self._callers(sorted(open_ids)).items() if "approve" in caller.can
        }

    def with_names(self, text: str) -> str:
        """Adds a name to each user id in the text. The id stays, since people may be able to rename themselves."""
        user = re.compile(rf"{re.escape(self._name)}:(ou_[0-9a-z]+)")
        directory = self._provider().directory(user.findall(text))
        names = {open_id: claims["name"][0] for open_id, claims in directory.items() if "name" in claims}
        return user.sub(lambda found: f"{names[found[1]]} ({found[0]})" if found[1] in names else found[0], text)

    def _app(self) -> tuple[str, ProviderSpec]:
        apps = [(name, spec) for name, spec in self._service.project.signin.items() if spec.kind == "feishu"]
        if len(apps) != 1:
            message = f"{FILE_NAME} has {len(apps)} Feishu apps, and the bot needs one."
            raise SetupError("no_feishu", message, "Give one entry under `signin` the key `kind: feishu`.")
        return apps[0]

    def _provider(self) -> FeishuProvider:
        """A new one each time, since an edit of `people` changes the claims that it requires."""
        return FeishuProvider(self._app()[1])

    def _callers(self, open_ids: Sequence[str]) -> dict[str, Caller]:
        """Only those who have access."""
        callers = {}
        for open_id, claims in self._provider().directory(open_ids).items():
            with suppress(Refusal):
                callers[open_id] = self._logins.admit(self._name, claims).caller
        return callers

    def _members(self, group_id: str) -> list[str]:
        """Empty unless all of them can be listed."""
        members: list[str] = []
        for page in self.api.pages(f"im/v1/chats/{group_id}/members", page_size=100):
            if page["member_total"] > MAX_MEMBERS or page.get("trigger_security_conf_limit"):
                return []
            members += (member["member_id"] for member in page["items"])
        return members

    def _department_members(self, department: str) -> list[str]:
        pages = self.api.pages("contact/v3/users/find_by_department", department_id=department, page_size=50)
        try:
            return [person["open_id"] for page in pages for person in page.get("items") or ()]
        except Refusal as refusal:
            log.warning("The approvers in %s cannot be listed. %s", department, refusal)
            return []
