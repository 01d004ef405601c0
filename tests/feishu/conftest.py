"""Most tests share one bot, with a scripted model, and each brings people of its own."""

import shutil
from contextlib import ExitStack

import pytest

from tests.feishu.helpers import bot, connect
from tests.feishu.standin import Feishu
from tests.support.scripted import ScriptedModel
from tests.support.shop import Shop
from tieout.onboarding.demo import DATABASE


@pytest.fixture(scope="session")
def company(shop_template, tmp_path_factory):
    with ExitStack() as stack, Feishu() as platform, ScriptedModel() as scripted:
        shared = Shop(shutil.copytree(shop_template, tmp_path_factory.mktemp("feishu") / "shop"), stack)
        connect(shared, platform)
        shared.edit("[商品销售额, product sales]", "[商品销售额, product sales, revenue]")
        shared.sql("CREATE TABLE salaries AS SELECT 100 AS pay UNION SELECT 200")
        writes = f"writes: {{database: 'sqlite:///{DATABASE}', tables: [orders]}}"
        shared.edit("\ntables:\n", f"\n{writes}\ntables:\n  salaries: {{approval: true}}\n")
        with bot(shared, platform, scripted, TIEOUT_PUBLIC_URL="https://tieout.example"):
            yield shared, platform, scripted


@pytest.fixture
def bot_shop(company):
    return company[0]


@pytest.fixture
def feishu(company):
    platform = company[1]
    platform.faults.clear()
    yield platform
    platform.before = lambda *_: None
    assert not platform.faults


@pytest.fixture
def model(company):
    company[2].replies.clear()
    company[2].requests.clear()
    return company[2]


@pytest.fixture
def ann(feishu):
    return feishu.hire("staff")


@pytest.fixture
def own(shop):
    """A stand-in that `shop` is set up for, to which no bot is connected yet."""
    with Feishu() as platform:
        connect(shop, platform)
        yield platform
        assert not platform.faults
