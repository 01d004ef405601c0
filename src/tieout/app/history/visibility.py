"""Who besides its asker may see an answer: by a shared link, or in a group chat. When in doubt, they may not."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from tieout.app.asking.answer import Answer
from tieout.app.workspace import Workspace
from tieout.errors import Refusal, TieoutError
from tieout.gate import Request
from tieout.project import Caller, Project
from tieout.store import Store, Turn
from tieout.tracing.privacy import DataAccess, scrubbed

SAMPLE_ROWS = 200


class Words(NamedTuple):
    question: str
    answer: str | None
    comment: str | None


def words_for_review(asker: Caller, turn: Turn, viewer: Caller, workspace: Workspace, store: Store) -> Words | None:
    """What the viewer may read of a logged question.

    That the asker's role unmasks a column hides nothing, if the viewer could have run the same queries.
    """
    words = Words(turn.question, turn.summary, turn.comment)
    if (asker.user, asker.role) == (viewer.user, viewer.role):
        return words
    if "admin" not in viewer.can:
        return None
    theirs, then = DataAccess.of(viewer, workspace.project), _access_then(turn.trace_id, asker, workspace, store)
    if all(map(theirs.covers, then)):
        return words
    if not all(theirs.covers(access.model_copy(update={"unmask": frozenset()})) for access in then):
        return None
    answer = Answer.model_validate_json(turn.answer)
    sections = answer.queried.sections if answer.queried else ()
    if not all(_could_have_run(each.query_id, viewer, workspace, store) for each in sections):
        return None
    # People type masked values too, and a model may repeat any that it looked at. A direct answer read every word.
    is_direct = bool(sections) and not answer.usage.model_calls
    unmasked = {ref for access in then for ref in access.unmask} - theirs.unmask
    if all(_is_recognisable(ref, asker.role, workspace) for ref in unmasked):
        return Words(scrubbed(turn.question), turn.summary if is_direct else None, scrubbed(turn.comment))
    return Words(turn.question, turn.summary, None) if is_direct else None


@lru_cache(maxsize=64)
def _is_recognisable(ref: str, role: str | None, workspace: Workspace) -> bool:
    """Whether a sample of the column's values can all be found in text by their form, as phone numbers can."""
    try:
        column, reader = workspace.catalog.column(ref), workspace.project.caller("tieout", role)
    except TieoutError:
        return False
    rows = workspace.probes(reader).first_rows(workspace.catalog.tables[column.table], [column.name], SAMPLE_ROWS)
    values = [str(value) for (value,) in rows or () if value]
    return bool(values) and not any(character.isalnum() for value in values for character in scrubbed(value))


def may_open(answer: Answer, asker: Caller, viewer: Caller, workspace: Workspace, store: Store) -> bool:
    """Whether the viewer could have got the same answer by asking."""
    if answer.usage.model_calls and not _sees_what_the_model_saw(answer.trace_id, asker, viewer, workspace, store):
        return False
    sections = answer.report.sections if answer.report else ()
    return all(_could_have_run(section.query_id, viewer, workspace, store) for section in sections)


def audience(answer: Answer, asker: Caller, workspace: Workspace, store: Store) -> list[str | None]:
    """The roles that could open a link to it. None stands for people with no role."""
    project = workspace.project
    viewers = (project.caller("", role) for role in (None, *project.roles))
    return [each.role for each in viewers if "ask" in each.can and may_open(answer, asker, each, workspace, store)]


def may_all_see(answer: Answer, asker: Caller, viewers: Collection[Caller], workspace: Workspace, store: Store) -> bool:
    """Whether it depends on no special right of the asker's, and each viewer could have got it by asking."""
    project, one_of_each = workspace.project, {viewer.role: viewer for viewer in viewers}.values()
    if answer.approval or not all("ask" in viewer.can for viewer in viewers):
        return False
    by_model = answer.usage.model_calls > 0
    if by_model and project.code and "read_code" in asker.can:
        return False
    if by_model and any(access.private for access in _access_then(answer.trace_id, asker, workspace, store)):
        return False
    # Options, messages and a model's words may repeat any value that the asker's role sees, in a result or not.
    if (by_model or not answer.queried) and (
        project.role_of(asker).unmask or not all(_sees_the_rows_of(asker, each, project) for each in one_of_each)
    ):
        return False
    sections = answer.report.sections if answer.report else ()
    return all(
        _may_show_in_group(section.query_id, asker, viewer, workspace, store)
        for section in sections
        for viewer in one_of_each
    )


def _sees_what_the_model_saw(trace_id: str, asker: Caller, viewer: Caller, workspace: Workspace, store: Store) -> bool:
    """Its words may repeat any value or cite any code that its asker could see then."""
    project = workspace.project
    theirs, misses_code = DataAccess.of(viewer, project), bool(project.code) and "read_code" not in viewer.can
    return all(
        theirs.rows.items() <= access.rows.items()
        and theirs.unmask >= access.unmask
        and not (misses_code and "read_code" in access.can)
        and not access.private
        for access in _access_then(trace_id, asker, workspace, store)
    )


def _access_then(trace_id: str, asker: Caller, workspace: Workspace, store: Store) -> list[DataAccess]:
    """What the asker could see then. With no trace, the model may have looked at any table that needs approval."""
    project = workspace.project
    private = any(table.approval for table in (project.tables or {}).values())
    stored = store.traces.access_of(trace_id)
    return stored or [DataAccess.of(each, project, private=private) for each in _possible_askers(asker, project)]


def _possible_askers(asker: Caller, project: Project) -> list[Caller]:
    """The asker as of today, for when the trace has expired. A deleted role could have had any rights."""
    operator = project.operator()
    if (asker.user, asker.role) == (operator.user, None):
        return [operator]
    if asker.role in (None, *project.roles):
        return [project.caller(asker.user, asker.role)]
    return [operator, *(project.caller(asker.user, role) for role in project.roles)]


def _could_have_run(query_id: str, viewer: Caller, workspace: Workspace, store: Store) -> bool:
    """The gate would take the same query from the viewer, mask no more of it, and leave out no other rows."""
    sql, result = store.queries.as_asked(query_id)
    request = Request(sql, viewer, "show a shared report", accept=result.accepted, waive=result.waived)
    try:
        theirs = workspace.gate.check(request)
    except Refusal:
        return False
    unfiltered = f"role:{viewer.role}" not in theirs.rules_applied
    same_rows = theirs.sql == result.sql or (unfiltered and set(theirs.rules_applied) <= set(result.rules_applied))
    return same_rows and not theirs.sensitive and set(theirs.masked) <= set(result.masked)


def _sees_the_rows_of(asker: Caller, viewer: Caller, project: Project) -> bool:
    return project.role_of(viewer).rows.items() <= project.role_of(asker).rows.items()


def _may_show_in_group(query_id: str, asker: Caller, viewer: Caller, workspace: Workspace, store: Store) -> bool:
    sql, result = store.queries.as_asked(query_id)
    try:
        theirs = workspace.gate.check(Request(sql, viewer, "show an answer to a group", accept=result.accepted))
    except Refusal:
        return False
    # An unmasked value can shape a result through a filter or an order, and so without being in it.
    columns = (column for table in theirs.tables for column in workspace.catalog.tables[table].columns.values())
    if (
        result.waived
        or theirs.sensitive
        or any(column.spec.mask and not workspace.gate.is_masked(column, asker) for column in columns)
    ):
        return False
    unfiltered = f"role:{viewer.role}" not in theirs.rules_applied
    return unfiltered or _sees_the_rows_of(asker, viewer, workspace.project)
