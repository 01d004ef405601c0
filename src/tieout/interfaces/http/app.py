"""Putting the routes together."""

from importlib.metadata import version

from fastapi import Depends, FastAPI, Response

from tieout.app import Service
from tieout.interfaces.http import errors, page
from tieout.interfaces.http.context import ServerContext
from tieout.interfaces.http.dependencies import require_valid_json
from tieout.interfaces.http.middleware import BodyReader, OriginCheck
from tieout.interfaces.http.routes import (
    approvals,
    boards,
    consent,
    definitions,
    jobs,
    people,
    preferences,
    questions,
    reports,
    review,
    signin,
    traces,
    watches,
)
from tieout.interfaces.http.routes.mcp import RemoteMcp


def build_app(service: Service, url: str) -> FastAPI:
    """`url` is the address that people use."""
    server = ServerContext(service, url)
    mcp = RemoteMcp(server)

    app = FastAPI(
        title="tieout",
        version=version("tieout"),
        lifespan=lambda _: mcp.running(),
        docs_url=None,  # these two pages load scripts from other sites
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Depends(require_valid_json)],
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.handle),
        responses={"4XX": {"model": errors.ErrorBody, "description": "The cause, and what to do."}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.server = server
    app.add_middleware(BodyReader)
    app.add_middleware(OriginCheck, url)
    resources = questions, jobs, approvals, reports, watches, traces, review, definitions, preferences
    for routes in (*resources, boards, people, signin, consent, page):
        app.include_router(routes.router)
    app.router.routes += mcp.routes()

    @app.get("/healthz", tags=["server"])
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz", tags=["server"], responses={503: {"description": "Send no requests here for now."}})
    def readiness(response: Response) -> dict[str, str]:
        """It needs no credential, so it does not say what is wrong."""
        if server.stopping or not service.is_ready():
            response.status_code = 503
            return {"status": "unavailable"}
        return {"status": "ok"}

    return app
