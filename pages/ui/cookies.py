"""The cookie that tells whose work a browser has open."""

import re
import secrets

from starlette.requests import Request

COOKIE = "e2v_workspace"
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)
_COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow


def cookie_of(request: Request) -> str:
    """The browser's own, or a new one."""
    value = request.cookies.get(COOKIE, "")
    return value if _TOKEN.fullmatch(value) else secrets.token_urlsafe(24)


def cookie_header(value: str) -> str:
    """Sent at each visit, so that the cookie outlives the browser."""
    return f"{COOKIE}={value}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
