"""A made-up outdoor shop: it grows, sells with the seasons, peaks in the June and November sales, and has testers."""

import math
import random
from calendar import monthrange
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple


class Region(NamedTuple):
    name: str
    cities: tuple[str, ...]
    weight: float
    yearly_growth: float


class Product(NamedTuple):
    name: str
    category: str
    price: int
    weight: float
    best_month: int


REGIONS = (
    Region("华东", ("上海", "杭州", "南京", "苏州"), 10, 1.0),
    Region("华南", ("深圳", "广州", "厦门"), 7, 1.05),
    Region("华北", ("北京", "天津", "石家庄"), 7, 0.9),
    Region("华中", ("武汉", "长沙"), 4, 1.0),
    Region("西南", ("成都", "重庆", "昆明"), 3, 1.5),
    Region("东北", ("沈阳", "哈尔滨"), 2, 0.95),
)
PRODUCTS = (
    Product("双人帐篷", "露营", 899, 5, 5),
    Product("羽绒睡袋", "露营", 659, 4, 10),
    Product("折叠椅", "露营", 129, 10, 5),
    Product("营地灯", "露营", 89, 8, 7),
    Product("登山鞋", "徒步", 749, 6, 10),
    Product("登山杖", "徒步", 159, 7, 9),
    Product("徒步背包", "徒步", 499, 5, 4),
    Product("保温水壶", "徒步", 119, 11, 12),
    Product("冲锋衣", "服装", 1099, 8, 11),
    Product("速干衣", "服装", 139, 13, 7),
    Product("抓绒外套", "服装", 299, 7, 12),
    Product("防晒帽", "服装", 79, 9, 6),
    Product("骑行头盔", "骑行", 329, 4, 6),
    Product("骑行手套", "骑行", 69, 5, 4),
    Product("滑雪镜", "冰雪", 459, 3, 1),
    Product("滑雪板", "冰雪", 2599, 1, 1),
)
SURNAMES, GIVEN_NAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗", "晨宇欣然浩思雨佳明一诺子涵嘉宁远安文博悦"
BUSY_HOURS = (2, 1, 0, 0, 0, 0, 1, 2, 3, 5, 7, 7, 8, 7, 6, 6, 6, 6, 7, 9, 11, 12, 9, 4)
SALE_DAYS = {(6, 18): 3.5, (11, 11): 5.0, (12, 12): 2.0}
TENDERS = {1: 12, 2: 7, 3: 33, 4: 9, 5: 39}
"""How often each is used. Only the application's code says what the numbers mean."""
TESTERS = 4
FIRST_ORDER = 1001
YEARS_BEFORE = 2
PLANNED_PER_ORDER = 620

Rows = dict[str, list[tuple[Any, ...]]]


class Shop:
    """Seeded, so that within one year a later run has the same past and more days."""

    def __init__(self, now: datetime) -> None:
        self._now, self._opened = now, date(now.year - YEARS_BEFORE, 1, 1)
        self._random, self._tender_random = random.Random(2024), random.Random(5)
        self._rows: Rows = defaultdict(list)
        self._regions: list[int] = []
        self._on_hand: dict[int, int] = defaultdict(int)

    def rows(self) -> Rows:
        self._rows["regions"] = [(id_, region.name) for id_, region in enumerate(REGIONS, 1)]
        self._rows["products"] = [(id_, *product[:3]) for id_, product in enumerate(PRODUCTS, 1)]
        for _ in range(TESTERS):
            self._sign_up(datetime.combine(self._opened, time()), is_test=True)
        for offset in range((self._now.date() - self._opened).days + 1):
            day, sold_before = self._opened + timedelta(offset), len(self._rows["order_lines"])
            self._trade(day)
            self._count_stock(day, self._rows["order_lines"][sold_before:])
        for month in range(12 * (YEARS_BEFORE + 1)):
            self._set_targets(date(self._opened.year + month // 12, month % 12 + 1, 1))
        return self._rows

    def _count_stock(self, day: date, lines: list[tuple[Any, ...]]) -> None:
        """The shelves are filled every other Monday, with more in a product's season."""
        if day == self._opened or day.toordinal() % 14 == 1:
            for id_, product in enumerate(PRODUCTS, 1):
                full = product.weight * (24 + 10 * _season(day, product.best_month)) * 1.3 ** self._years(day)
                self._on_hand[id_] = max(self._on_hand[id_], round(full))
        for _, _, product_id, quantity, _ in lines:
            self._on_hand[product_id] = max(self._on_hand[product_id] - quantity, 0)
        self._rows["stock"] += [(str(day), id_, units) for id_, units in self._on_hand.items()]

    def _set_targets(self, first: date) -> None:
        """They foresee the shop's growth and seasons, but not that some regions grow faster than others."""
        days = (first + timedelta(offset) for offset in range(monthrange(first.year, first.month)[1]))
        planned = PLANNED_PER_ORDER * sum(map(self._demand, days)) / sum(region.weight for region in REGIONS)
        for id_, region in enumerate(REGIONS, 1):
            self._rows["targets"].append((str(first), id_, int(round(planned * region.weight, -3))))

    def _trade(self, day: date) -> None:
        rng = self._random
        hours = rng.choices(range(24), BUSY_HOURS, k=round(self._demand(day) * rng.uniform(0.8, 1.2)))
        moments = sorted(datetime.combine(day, time(hour, rng.randrange(60), rng.randrange(60))) for hour in hours)
        wanted = [product.weight * (1 + 0.7 * _season(day, product.best_month)) for product in PRODUCTS]
        for moment in moments:
            if moment <= self._now:
                self._order(moment, self._customer(moment), wanted)

    def _demand(self, day: date) -> float:
        seasons = 1 + 0.15 * _season(day, 10) - 0.3 * (day.month == 2)
        weekend = 1.3 if day.weekday() >= 5 else 1
        sale = SALE_DAYS.get((day.month, day.day), 1.4 if _on_sale(day) else 1)
        return float(22 * 1.3 ** self._years(day) * seasons * weekend * sale)

    def _customer(self, moment: datetime) -> int:
        luck, known = self._random.random(), len(self._regions)
        if luck < 0.015:
            return self._random.randint(1, TESTERS)
        if luck < 0.3 or known < 50:
            return self._sign_up(moment)
        return self._random.randint(max(TESTERS + 1, known - 2500), known)

    def _sign_up(self, moment: datetime, *, is_test: bool = False) -> int:
        rng, id_, years = self._random, len(self._regions) + 1, self._years(moment.date())
        (region_at,) = rng.choices(
            range(len(REGIONS)), [region.weight * region.yearly_growth**years for region in REGIONS]
        )
        name = f"测试账号{id_}" if is_test else rng.choice(SURNAMES) + "".join(rng.sample(GIVEN_NAMES, 2))
        phone = f"120{rng.randrange(10**8):08d}"  # no mobile number starts with 120
        (level,) = rng.choices(("regular", "plus", "pro"), (14, 5, 1))
        city = rng.choice(REGIONS[region_at].cities)
        self._rows["customers"].append((id_, name, phone, rng.randbytes(16).hex(), city, level, is_test, str(moment)))
        self._regions.append(region_at + 1)
        return id_

    def _order(self, moment: datetime, customer: int, wanted: list[float]) -> None:
        rng, day, lines = self._random, moment.date(), self._rows["order_lines"]
        id_, total = FIRST_ORDER + len(self._rows["orders"]), 0.0
        (channel,) = rng.choices(("online", "store", "livestream"), (6, 3.5, 0.6 + 0.9 * self._years(day)))
        rate = (0.85 if _on_sale(day) else 1) * (0.9 if channel == "livestream" else 1)
        for product in sorted(set(rng.choices(range(len(PRODUCTS)), wanted, k=rng.choice((1, 1, 2, 2, 3))))):
            quantity = rng.choice((10, 20)) if customer <= TESTERS else rng.choice((1, 1, 1, 1, 2))
            amount = round(PRODUCTS[product].price * quantity * rate, 2)
            lines.append((len(lines) + 1, id_, product + 1, quantity, amount))
            total += amount
        (status,) = rng.choices(("paid", "refunded", "cancelled"), (88, 16 if channel == "livestream" else 5, 5))
        (tender,) = self._tender_random.choices(list(TENDERS), list(TENDERS.values()))
        self._rows["orders"].append(
            (id_, customer, self._regions[customer - 1], channel, status, round(total, 2), str(moment), tender)
        )

    def _years(self, day: date) -> float:
        return (day - self._opened).days / 365


def _season(day: date, best_month: int) -> float:
    """1 in the middle of the best month, and -1 half a year away."""
    return math.cos((day.month + day.day / 31 - best_month - 0.5) * math.pi / 6)


def _on_sale(day: date) -> bool:
    return (day.month == 6 and day.day <= 18) or (day.month == 11 and day.day <= 11)
