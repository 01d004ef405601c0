"""Putting the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI, Response

from tieout.app import Service
from tieout.interfaces.http import errors, page
from tieout.interfaces.http.depends import require_sound_json
from tieout.interfaces.http.guard import Guard
from tieout.interfaces.http.intake import Intake
from tieout.interfaces.http.routes import (
    approvals,
    confirmations,
    consent,
    jobs,
    preferences,
    questions,
    reports,
    signin,
    traces,
)
from tieout.interfaces.http.routes.mcp import RemoteMcp
from tieout.interfaces.http.site import Site


def build_app(service: Service, url: str) -> FastAPI:
    """`url` is the address that people use."""
    site = Site(service, url)
    mcp = RemoteMcp(site)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with mcp.running():
            yield

    app = FastAPI(
        title="tieout",
        version=version("tieout"),
        lifespan=lifespan,
        docs_url=None,  # these two pages load scripts from other sites
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Depends(require_sound_json)],
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.handle),
        responses={"4XX": {"model": errors.ErrorBody, "description": "The cause, and what to do."}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = site
    app.add_middleware(Intake)
    app.add_middleware(Guard, url)
    for routes in (questions, jobs, approvals, reports, traces, confirmations, preferences, signin, consent, page):
        app.include_router(routes.router)
    app.router.routes += mcp.routes()

    @app.get("/healthz", tags=["server"])
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz", tags=["server"], responses={503: {"description": "Send no requests here for now."}})
    def readiness(response: Response) -> dict[str, str]:
        """It needs no credential, so it does not say what is wrong."""
        if site.stopping or not service.is_ready():
            response.status_code = 503
            return {"status": "unavailable"}
        return {"status": "ok"}

    return app
