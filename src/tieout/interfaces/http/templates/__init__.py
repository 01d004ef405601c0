"""The few pages that the server renders itself, for a browser in the middle of signing in."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, PackageLoader, StrictUndefined

from tieout.errors import TieoutError
from tieout.interfaces.http.errors import status_of

# Browsers hold the redirects that follow a form to `form-action`, and consent ends in one to the client.
POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; base-uri 'none'; frame-ancestors 'none'"
)

templates = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)


def render_page(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    chinese = request.headers.get("accept-language", "").startswith("zh")
    page = templates.get_template(template).render(chinese=chinese, **values)
    return HTMLResponse(page, status, {"Content-Security-Policy": POLICY})


class HtmlRoute(APIRoute):
    """A route that people visit, so that its errors are pages."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                return await handler(request)
            except TieoutError as error:
                return render_page(request, "error.html", status_of(error), error=error)

        return handle
