"""What a container or a full disk does to a process."""

import os
import resource
import shutil

import pytest

from tests.support.server import serve


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process.")
def test_a_server_that_cannot_write_its_state_is_not_ready_until_it_can_again(shop):
    with serve(shop) as server:
        client, pid = server.client(), server.process.pid
        _, most = before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        statuses = []
        for limit in before, (0, most), before:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limit)
            statuses.append(client.get("/readyz").status_code)
    assert statuses == [200, 503, 200]


def test_a_full_disk_is_noticed_although_a_small_write_still_succeeds(shop, monkeypatch):
    service, full = shop.service(), shutil.disk_usage(shop.folder)._replace(free=0)
    assert service.is_ready()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert not service.is_ready()


def test_a_state_database_that_refuses_writes_is_not_ready(shop, servers):
    state = servers.create("postgres")
    shop.service(state_url=state.url).close()
    state.run(f"ALTER DATABASE {state.name} SET default_transaction_read_only = on")
    assert not shop.service(state_url=state.url).is_ready()


def test_a_user_with_no_passwd_entry_is_named_by_their_uid(shop, monkeypatch):
    for name in "LOGNAME", "USER", "LNAME", "USERNAME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "getuid", lambda: 1_234_567)
    assert shop.service().project.operator().user == "uid-1234567"
