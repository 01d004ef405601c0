import json
import threading

from tests.support.scripted import sql_plan
from tests.support.server import eventually

DIRECT = {"message": "sales last month"}
OPEN = {"message": "How many orders were squeezed into weekends?"}
PLAN = sql_plan("SELECT COUNT(*) AS orders FROM orders WHERE strftime('%w', placed_at) IN ('0', '6')")
DRAFT = "Weekends had {orders} orders."
PAGE = {"X-Tieout-Page": "1"}


def using(model):
    return {"TIEOUT_MODEL": "scripted", "TIEOUT_BASE_URL": model.url}


class Held:
    """A model's reply that waits until it is released."""

    def __init__(self, reply):
        self._reply, self._asked, self._released = reply, threading.Event(), threading.Event()

    def __call__(self, _):
        self._asked.set()
        self._released.wait(60)
        return self._reply

    def reached(self):
        assert self._asked.wait(60)

    def release(self):
        self._released.set()


def fault(response):
    return response.status_code, response.json()["error"]["code"]


def submit(client, question=OPEN, **more):
    response = client.post("/jobs", json=question | more)
    assert response.status_code == 202, response.text
    return f"/jobs/{response.json()['job_id']}"


def events(response):
    return (json.loads(line.removeprefix("data:")) for line in response.iter_lines() if line.startswith("data:"))


def steps(client, job, **headers):
    with client.stream("GET", f"{job}/events", headers=headers) as response:
        return list(events(response))


def reaches(client, job, status):
    return eventually(lambda: (seen := client.get(job).json())["status"] == status and seen)


def signed_in(server, secret):
    browser = server.client()
    assert browser.post("/auth/session", json={"token": secret.rpartition("/")[2]}).status_code == 200
    return browser
