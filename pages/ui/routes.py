"""The requests that concern a visitor's work: the address with the secret, and downloads."""

from urllib.parse import quote, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from e2v_core.errors import InputError
from pages.ui import cookies, internals, server
from pages.ui.session import host

DOWNLOADS = "e2v/download"
_SECRET = "token"
_UNCACHED = {"Cache-Control": "no-store"}


def announce() -> None:
    """Print the app's address, and open it."""
    secret = host().workspaces.secret()
    address = f"{internals.address()}/"
    remark = "Each visitor gets a workspace of their own."
    if secret:
        address += f"?{urlencode({_SECRET: secret})}"
        remark = "This address opens all your saved work, so keep it to yourself."
    print(f"\nEvent2Vec Explorer is running at\n\n    {address}\n\n{remark}\n", flush=True)
    internals.open_in_browser(address)


def _download(request: Request) -> Response:
    cookie = request.cookies.get(cookies.COOKIE, "")
    handout = host().handouts.get(cookie, request.path_params["ticket"])
    if not handout:
        return PlainTextResponse("This download is not yours, or has expired.", 403, _UNCACHED)
    naming = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(handout.name)}"}
    return Response(handout.content, 200, naming | _UNCACHED, "application/octet-stream")


def _admitting(request: Request) -> Response:
    """A redirect, so that the secret enters neither the address bar nor a link."""
    cookie = cookies.cookie_of(request)
    try:
        host().workspaces.admit(cookie, request.query_params[_SECRET])
    except InputError as error:
        return PlainTextResponse(str(error), 503, _UNCACHED)
    query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != _SECRET])
    # With two slashes in front, a path would name another host.
    path = "/" + quote(request.scope["path"].lstrip("/"))
    headers = {"Set-Cookie": cookies.cookie_header(cookie)} | _UNCACHED
    return RedirectResponse(f"{path}?{query}" if query else path, 303, headers)


def _with_secret(app: ASGIApp) -> ASGIApp:
    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        answer = app
        if scope["type"] == "http" and _SECRET in (request := Request(scope)).query_params:
            answer = await run_in_threadpool(_admitting, request)
        await answer(scope, receive, send)

    return respond


ROUTES = [Route(f"/{DOWNLOADS}/{{ticket}}", _download), *server.ROUTES]
MIDDLEWARE = [Middleware(_with_secret), *server.MIDDLEWARE]
