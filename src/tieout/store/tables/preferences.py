"""How each user likes reports, whatever the thread or the role."""

from sqlalchemy import bindparam, delete, select

from tieout.store.database import Records, utc_now
from tieout.store.schema import preferences

_OF_USER = select(preferences.c.content).filter_by(user=bindparam("user")).order_by(preferences.c.at)


class PreferenceRecords(Records):
    def of(self, user: str) -> list[str]:
        """As JSON, the oldest first."""
        return [content for (content,) in self._prepared((_OF_USER, {"user": user}))]

    def put(self, user: str, id_: str, content: str) -> None:
        self._upsert(preferences, user=user, id=id_, at=utc_now(), content=content)

    def remove(self, user: str, id_: str) -> bool:
        return bool(self._write(delete(preferences).filter_by(user=user, id=id_)))
