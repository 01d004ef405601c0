from types import SimpleNamespace

import pytest

ROLES = """roles:
  owner: {can: [ask, confirm]}
  analyst: {can: [ask, propose]}
"""


@pytest.fixture
def team(shop, monkeypatch):
    """A running shop, with someone for each permission that bears on definitions."""
    shop.edit("roles:\n", ROLES)
    for labels in (shop.folder / "evals/labels").iterdir():
        labels.write_text("- {question: 哪个大区客单价最高, status: done}")
    monkeypatch.setattr("tieout.app.definitions.proposals.impact.BUDGET_S", 600)
    service = shop.service()
    roles = {"ann": None, "olga": "owner", "ali": "analyst", "sam": "steward", "eve": "east_sales"}
    people = {name: service.project.caller(name, role) for name, role in roles.items()}

    def approve(request, caller=people["sam"]):
        return service.approvals.approve(request.id, caller, request.revision)

    def define(fragment, caller=people["sam"], prompted_by=()):
        return service.approvals.define(fragment, "", caller, prompted_by)

    def complain(question, comment=None, caller=people["ann"]):
        answer = service.ask(question, caller)
        service.reports.rate(answer.trace_id, caller, "wrong", comment)
        return answer

    file = shop.folder / "tieout.yaml"
    return SimpleNamespace(service=service, approve=approve, define=define, complain=complain, file=file, **people)
