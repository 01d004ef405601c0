"""A chain of cafés, as the reader sees it on a fixed day."""

from datetime import date
from pathlib import Path

from tieout.questions import Understood

HERE = Path(__file__).parent
TODAY = date(2024, 5, 22)  # a Wednesday
VALUES = {
    "districts.name": ["河东", "河西", "老城", "港口"],
    "shops.name": ["Mill Lane", "Best Beans", "三里桥店", "老城"],
    "shops.state": ["IN", "OR", "WA", "US"],
    "members.name": ["林一", "May Ross", *(f"会员{n:03}" for n in range(60))],
    "members.surname": ["Young", "Long", "Okafor", *(f"Surname {n}" for n in range(60))],
    "members.plan": ["annual_pass", "student", "guest"],
    "members.email": ["lin@example.com"],
    "drinks.name": ["Flat White", "FLAT WHITE", "Cold Brew", "桂花拿铁", "7up", "New"],
    "drinks.family": ["咖啡", "茶饮", "seasonal"],
    "drinks.size": ["S", "M", "large"],
    "tickets.service": ["dine_in", "takeaway", "delivery"],
    "tickets.status": ["settled", "void"],
}


def converse(reader, turns):
    """The reading of the last of some questions, which are parted by `//`."""
    previous = None
    *earlier, last = turns.split(" // ")
    for question in earlier:
        reading = reader.read(question, TODAY, previous)
        assert isinstance(reading, Understood), question
        previous = reading.query
    return reader.read(last, TODAY, previous)


def cases(folder="cases"):
    """Each line of the case files is `question => reading`."""
    lines = (line for file in sorted(HERE.glob(f"{folder}/*.txt")) for line in file.read_text("utf-8").splitlines())
    return [tuple(line.rsplit(" => ", 1)) for line in lines if line and not line.startswith("# ")]
