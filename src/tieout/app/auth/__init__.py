"""Who a request is from: tokens, one-time links, sessions, identity providers, and OAuth for MCP clients."""

from tieout.app.auth.logins import Logins
from tieout.app.auth.rates import Rates
from tieout.app.auth.signin import Identity, SignIn

__all__ = ["Identity", "Logins", "Rates", "SignIn"]
