"""Inviting and removing people."""

from dataclasses import replace
from datetime import timedelta

import pytest

from tests.fixes.depot import refusal
from tieout.app.auth.members import current_member

ROLES = """roles:
  manager: {can: [ask, admin, approve, watch]}
  approver: {can: [ask, approve]}
  watcher: {can: [ask, watch]}
  regional_admin: {rows: {orders: "region_id = 1"}, can: [ask, admin]}
"""


@pytest.fixture
def service(shop):
    shop.edit("roles:\n", ROLES)
    service = shop.service()
    service.signin.address.set("http://127.0.0.1:1")
    return service


def follow(service, link):
    signin = service.signin
    return signin.identify(signin.start_session(signin.redeem(link.rpartition("/")[2])), "session")


@pytest.fixture
def operator(service):
    return follow(service, service.signin.create_operator_link())


def joined(service, user, role):
    return follow(service, service.signin.create_link(user, role))


def test_only_the_operators_own_link_has_every_permission(service, operator):
    assert operator.caller == service.project.operator()
    assert joined(service, operator.caller.user, None).caller.can == {"ask"}
    assert service.signin.identity_of(operator.derived("access", timedelta(hours=1))).caller.can == {"ask"}
    assert follow(service, service.signin.create_operator_link("watcher")).caller.can == {"ask", "watch"}


def test_someone_is_invited_and_then_has_joined(service, operator):
    def listed():
        people = service.people.directory(operator).people
        return [(each.user, each.roles, each.has_joined) for each in people if not each.is_operator]

    link = service.people.invite("李雷", "steward", operator)
    assert listed() == [("李雷", ["steward"], False)]
    assert follow(service, link).caller.role == "steward"
    assert listed() == [("李雷", ["steward"], True)]


@pytest.mark.parametrize(
    ("role", "offered"), [("manager", [None, "watcher", "regional_admin"]), ("regional_admin", ["regional_admin"])]
)
def test_an_admin_gives_no_more_than_they_have_and_no_vote(service, role, offered):
    admin = joined(service, "max", role)
    assert [each.name for each in service.people.directory(admin).roles] == offered
    for other in ("steward", "east_sales", "approver", "missing"):
        assert refusal(service.people.invite, "new", other, admin).code == "not_permitted"


def test_an_admin_cannot_become_someone_else(service, operator):
    admin, ann = joined(service, "max", "manager"), joined(service, "ann", None)
    service.ask("sales", replace(ann.caller, user="gone"))
    for user in ("ann", "gone", operator.caller.user):
        assert refusal(service.people.invite, user, None, admin).code == "conflict"
    assert follow(service, service.people.invite("ann", None, operator)).caller == ann.caller


def test_it_takes_an_admin_and_spares_them_and_the_operator(service, operator):
    admin, ann = joined(service, "max", "manager"), joined(service, "ann", "approver")
    people = service.people
    refused = [
        refusal(people.directory, ann),
        refusal(people.invite, "new", None, ann),
        refusal(people.remove, "max", ann),
        refusal(people.remove, "max", admin),
        refusal(people.remove, operator.caller.user, admin),
    ]
    assert {each.code for each in refused} == {"not_permitted"}
    assert refusal(people.remove, "nobody", admin).code == "not_found"


@pytest.mark.parametrize("way", ["page", "name", "last token"])
def test_removal_ends_share_links_and_schedules(service, operator, way):
    first, second = (service.signin.create_token("ann", "watcher", timedelta(days=1)) for _ in range(2))
    ann = service.signin.identify(first, "token").caller
    link = service.reports.share(service.ask("sales", ann).trace_id, ann)
    service.signin.revoke(first)
    assert service.reports.shared(link, operator.caller).question == "sales"

    if way == "page":
        service.people.remove("ann", operator)
    else:
        service.signin.revoke("ann" if way == "name" else second)
    assert refusal(service.reports.shared, link, operator.caller).code == "not_found"
    assert current_member(service.signin, "ann", "watcher") is None
