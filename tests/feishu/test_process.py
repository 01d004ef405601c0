"""Starting, stopping, being killed, and running beside the server."""

import re
import subprocess
import sys
import threading

import anyio
import httpx2
import pytest
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from tests.feishu.helpers import DRAFT, OPEN, PLAN, answered, bot, rows
from tests.http.helpers import Held
from tests.http.test_mcp import COUNT, form_in
from tests.support.scripted import ScriptedModel
from tests.support.server import eventually, serve
from tests.support.shop import environment


def test_each_message_is_answered_once_across_a_kill(shop, own):
    """One is answered, one is with the model, and the card for one was sent without the bot hearing so."""
    ann, bob, eve = (own.hire("staff") for _ in range(3))
    events = [own.message(ann, "sales last month"), own.message(bob, OPEN), own.message(eve, "refunds last month")]
    killed = threading.Event()
    with ScriptedModel() as model:
        model.will_say(held := Held(PLAN), PLAN, DRAFT)
        with bot(shop, own, model):
            first = answered(eventually(lambda: own.replies(own.deliver(events[0])))[0])
            own.deliver(events[1])
            held.reached()
            own.after = lambda _, path: path.endswith("/reply") and killed.wait(60)
            eventually(lambda: own.replies(own.deliver(events[2])))
        killed.set()
        versions = len(first.versions)
        with bot(shop, own, model):
            own.deliver(events[0])
            own.replies(events[1])[0].shows("Weekends had")
            assert rows(own.replies(events[2])[0])
            for event in events:
                own.deliver(event)
            answered(own.say(ann, "refunds last week"))
        held.release()
    assert [len(own.replies(event)) for event in events] == [1, 1, 1]
    assert len(first.versions) == versions


def test_a_second_bot_that_takes_up_a_running_question_adds_no_answer(shop, own):
    with ScriptedModel() as model:
        model.will_say(held := Held(PLAN), DRAFT)
        with bot(shop, own, model):
            event = own.deliver(own.message(own.hire("staff"), OPEN))
            held.reached()
            with bot(shop, own, model):
                own.deliver(event)
                held.release()
                own.cards[0].shows("Weekends had")
        assert (len(own.cards), len(model.requests)) == (1, 2)


async def count_over_mcp(server):
    """As whoever is signed in to Feishu in the browser."""

    def consent(url):
        browser = server.client()
        browser.follow_redirects = True
        page = browser.get(re.search(r'href="(\S+/login/feishu\S+)"', browser.get(url).text)[1])
        browser.post("/auth/consent", data=form_in(page) | {"choice": "allow"})

    async def open_url(url):
        tasks.start_soon(anyio.to_thread.run_sync, consent, url)

    async with (
        anyio.create_task_group() as tasks,
        httpx2.AsyncClient(auth=BrowserAuth("Desk", open_url=open_url), timeout=60, trust_env=False) as http,
        Client(streamable_http_client(f"{server.url}/mcp", http_client=http)) as client,
    ):
        return (await client.call_tool("execute_sql", COUNT)).structured_content


def test_the_page_and_mcp_beside_the_bot_know_the_same_person(shop, own):
    east, stranger = own.hire("east"), own.hire("canteen")
    with serve(shop) as server, bot(shop, own) as process:
        card = answered(own.say(east, "sales last month"))
        site, _, path = card.button("Open")["behaviors"][0]["default_url"].partition("/#/t/")
        assert site == server.url

        def signed_in(person):
            own.browser, browser = person, server.client()
            browser.get("/auth/login/feishu", follow_redirects=True)
            return browser

        browser = signed_in(east)
        assert [browser.get("/me").json()[key] for key in ("user", "role")] == [f"feishu:{east}", "east_sales"]
        assert rows(card)[0][0] in browser.get(f"/threads/{path.partition('/')[0]}").text
        assert "role:east_sales" in anyio.run(count_over_mcp, server)["rules_applied"]
        assert signed_in(stranger).get("/me").status_code == 401
        process.terminate()
        assert process.wait(30) == 0


def test_with_no_chinese_font_it_says_so_and_a_lost_connection_is_made_again_unless_refused(shop, own):
    (fonts := shop.folder / "fonts.conf").write_text(f"<fontconfig><dir>{shop.folder}</dir></fontconfig>")
    with bot(shop, own, FONTCONFIG_FILE=str(fonts)) as process:
        first = own.connection
        first.close()
        eventually(lambda: own.connection not in (None, first))
        own.say(own.hire("staff"), "各大区上月销售额").shows("没有中文字体")
        assert not own.images
        own.secret = "reset"
        own.connection.close()
        assert process.wait(30) == 1
    assert "refused the connection: 1000040345" in (shop.folder / "bot.log").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("kind: feishu", "kind: oidc", "kind: feishu"),
        ("the-app-secret", "another", "client_secret"),
        ("{department_ids: ops}", "{departments: ops}", "Did you mean department_ids?"),
    ],
)
def test_a_wrong_setup_is_told_at_the_start(shop, own, old, new, told):
    shop.edit(old, new)
    run = shop.run("feishu")
    assert run.returncode == 1
    assert told in " ".join(run.stderr.split())


def test_a_missing_extra_gives_its_install_command(shop, own):
    script = "import sys; sys.modules['lark_channel'] = None; from tieout.interfaces.cli import main; main()"
    command = [sys.executable, "-c", script, "feishu"]
    run = subprocess.run(command, cwd=shop.folder, env=environment(), capture_output=True, encoding="utf-8")
    assert run.returncode == 1
    assert "pip install 'lark-channel-sdk" in " ".join(run.stderr.split())
