"""The whole site: the GM's link, the players' links, and the files that both pages are made of."""

import mimetypes
from collections.abc import Collection
from pathlib import Path

import font_source_sans_pro
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from crawl.errors import SplinterError
from crawl.web import characters, downloads, leagues, making, running, surveying, watching
from crawl.web.forecasting import Forecaster
from crawl.web.guards import OwnPagesOnly, TokenHolders
from crawl.web.sitting import StaleError
from crawl.web.studio import STATIC, Studio, json_response, studio_of

_FONTS = Path(font_source_sans_pro.font_files_ttf["SourceSansPro"]).parent


def make_app(studio: Studio, hosts: Collection[str]) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and then no module loads
    for_the_gm = [
        Route("/", _page),
        *(
            route
            for part in (making, surveying, downloads, characters, leagues, running)
            for route in part.ROUTES
        ),
        *Forecaster().routes,
    ]
    app = Starlette(
        routes=[
            Route("/", _front_door),
            Mount(
                "/gm/{token}", routes=for_the_gm, middleware=[Middleware(TokenHolders, studio.links.is_gm)]
            ),
            Mount(
                "/watch/{token}",
                routes=watching.ROUTES,
                middleware=[Middleware(TokenHolders, studio.links.seat)],
            ),
            Mount("/static", StaticFiles(directory=STATIC)),
            Mount("/fonts", StaticFiles(directory=_FONTS)),
        ],
        middleware=[Middleware(OwnPagesOnly, hosts)],
        exception_handlers={SplinterError: _refused},
    )
    app.state.studio = studio
    return app


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "gm.html")


async def _front_door(request: Request) -> Response:
    return PlainTextResponse("Splinter is running. Open the whole link that `splinter serve` printed.", 403)


async def _refused(request: Request, error: Exception) -> Response:
    return json_response(
        {"error": studio_of(request).folder.shortened(str(error))},
        409 if isinstance(error, StaleError) else 400,
    )
