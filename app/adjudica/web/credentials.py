"""How a secret travels: in a browser's cookie, or in a program's Authorization header."""

from typing import Any

from fastapi import Request, Response

from adjudica.services.team.logins import LOGIN_LASTS
from adjudica.web.site import Site


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def secret_in(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return request.cookies.get(_cookie(request)["key"])


def address_of(request: Request) -> str:
    """Uvicorn has put the browser's in place of a proxy's, if it trusts that proxy."""
    return request.client.host if request.client else ""


def keep_login(request: Request, response: Response, secret: str) -> None:
    response.set_cookie(value=secret, max_age=int(LOGIN_LASTS.total_seconds()), **_cookie(request))


def forget_login(request: Request, response: Response) -> None:
    response.delete_cookie(**_cookie(request))


def _cookie(request: Request) -> dict[str, Any]:
    """With the prefix, browsers let no other host of the same domain set it."""
    secure = site_of(request).has_tls or request.scope["scheme"] == "https"
    key = "__Host-adjudica" if secure else "adjudica"
    return {"key": key, "secure": secure, "httponly": True, "samesite": "lax"}
