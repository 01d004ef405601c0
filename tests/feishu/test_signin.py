"""Signing in through Feishu and Lark, and the API's errors that a person must fix."""

from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import httpx2
import pytest

from tests.feishu.standin import RefusedError
from tieout.app.auth.feishu import FeishuProvider
from tieout.errors import Refusal, SetupError
from tieout.project import load_project

LOGIN = SimpleNamespace(redirect_uri="https://tieout.example/auth/callback/feishu", verifier="v" * 43)


def provider(shop):
    return FeishuProvider(load_project(shop.folder).signin["feishu"])


def sign_in(shop):
    redirect = httpx2.get(provider(shop).authorization_url(LOGIN, "state")).headers["Location"]
    return provider(shop).claims(LOGIN, parse_qs(urlsplit(redirect).query)["code"][0])


def refusing(platform, path, error):
    """Returns the list of the calls that were refused."""
    refused = []

    def before(_, called, __):
        if called == path:
            refused.append(called)
            raise error

    platform.before = before
    return refused


@pytest.mark.parametrize("is_lark", [False, True])
def test_each_platform_is_signed_in_to_by_its_own_token_endpoint(shop, own, monkeypatch, is_lark):
    own.is_lark, own.browser = is_lark, own.hire("east")
    if is_lark:
        monkeypatch.setattr("tieout.app.auth.feishu.LARK_DOMAIN", own.url)
    assert list(sign_in(shop)["sub"]) == [own.browser]


def test_someone_outside_the_availability_range_is_told_so(shop, own):
    refusing(own, "/oauth/v3/token", RefusedError(20010, "The user does not have permission to use this app."))
    with pytest.raises(Refusal, match="可用范围"):
        sign_in(shop)


def test_the_monthly_quota_is_named_and_not_retried(shop, own):
    refused = refusing(own, "bot/v3/info", RefusedError(99991403, "This month's API call quota is exceeded", 429))
    with pytest.raises(SetupError, match="monthly quota"):
        provider(shop).api.call("GET", "bot/v3/info")
    assert len(refused) == 1


def test_a_bot_that_is_not_published_says_so_at_the_start(shop, own):
    refusing(own, "bot/v3/info", RefusedError(11205, "app do not have bot"))
    run = shop.run("feishu")
    assert run.returncode == 1
    assert "publish a version" in " ".join(run.stderr.split())
