from tests.support.shop import model, shop, shop_template  # noqa: F401
