"""What the web server adds to Streamlit: our scripts, a cookie, and an early start on imports."""

from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from e2v_core import limits
from pages.figures.live.modules import BROWSER, plotly_script
from pages.ui import warm_up
from pages.ui.cookies import cookie_header, cookie_of

STATIC = Path(__file__).parent / "static"


def _plotly_script(_: Request) -> FileResponse:
    return FileResponse(plotly_script(), headers={"Cache-Control": "max-age=86400"})


def _is_page(scope: Scope, response: MutableHeaders) -> bool:
    """An answer of "not modified" has no type, so what the browser asked for counts too."""
    return "text/html" in response.get("Content-Type", Request(scope).headers.get("Accept", ""))


def _with_extras(app: ASGIApp) -> ASGIApp:
    """A cookie survives a refresh and, unlike an address, is never pasted to someone else."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "/e2v/" in scope["path"]:
                    headers.setdefault("Cache-Control", "no-cache")
                if _is_page(scope, headers):
                    warm_up.on_visit(scope["path"].strip("/"))
                    headers.append("Set-Cookie", cookie_header(cookie_of(Request(scope))))
            await send(message)

        await app(scope, receive, send_marked if scope["type"] == "http" else send)

    return respond


# Or a large upload would pass through the temporary folder, even when work is kept in memory.
MultiPartParser.spool_max_size = limits.FILE_BYTES

ROUTES = [
    Route("/e2v/browser/plotly.min.js", _plotly_script),
    Mount("/e2v/browser", StaticFiles(directory=BROWSER)),
    Mount("/e2v", StaticFiles(directory=STATIC)),
]
MIDDLEWARE = [Middleware(_with_extras)]
