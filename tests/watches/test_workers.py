"""Many schedules on two workers that share a PostgreSQL state, one of which is killed."""

import subprocess
from collections import Counter
from contextlib import ExitStack

from tests.support.server import eventually
from tests.support.shop import TIEOUT, environment

WATCHES = 200
IN_FLIGHT = 4


def test_no_run_is_lost_to_a_kill_and_only_deliveries_in_flight_repeat(shop, servers, webhook, add):
    state = servers.create("postgres").url
    shop.edit("destinations:", f"watches: {{per_user: {WATCHES}}}\ndestinations:")
    service = shop.service(state_url=state)
    query = service.ask("sales last month", service.project.operator()).query
    for number in range(WATCHES):
        add(service, f"report {number}", query=query)

    with ExitStack() as stack:
        variables = environment(TIEOUT_NOW="2026-03-30T10:00:00", TIEOUT_STATE_URL=state)  # two Mondays later
        workers = [subprocess.Popen([TIEOUT, "worker"], cwd=shop.folder, env=variables) for _ in range(2)]
        for worker in workers:
            stack.enter_context(worker)
            stack.callback(worker.kill)
        eventually(lambda: len(webhook.posts) >= 20, 120)
        workers[0].kill()

        def all_delivered():
            runs = service.inbox.of(service.project.operator(), 2 * WATCHES)
            return len(runs) >= WATCHES and all(run.succeeded for run in runs) and runs

        runs = eventually(all_delivered, 240)

    received = Counter(post["title"] for post in webhook.posts)
    assert (len(runs), len(received)) == (WATCHES, WATCHES)
    assert received.total() - WATCHES <= IN_FLIGHT
