"""Keeps other web pages from using the server, and refuses bodies that are too large."""

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adjudica.formats.limits import MOST_UPLOAD_BYTES
from adjudica.web.site import Site

MOST_BODY_BYTES = 4 << 20
UPLOAD_PATH = "/api/uploads"

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        most = MOST_UPLOAD_BYTES if scope["path"] == UPLOAD_PATH else MOST_BODY_BYTES
        too_large = HTTPException(413, f"This is larger than the limit of {most >> 20:,} MB.")
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise too_large
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_asset = scope["path"].startswith(("/static/", "/style.css"))
                caching = {"Cache-Control": "no-cache" if is_asset else "no-store"}
                MutableHeaders(scope=message).update(RESPONSE_HEADERS | caching)
            await send(message)

        headers = Headers(scope=scope)
        refusal = _foreign(self.site, scope["method"], headers)
        if int(headers.get("content-length", 0)) > most:
            refusal = too_large
        app = JSONResponse({"detail": refusal.detail}, refusal.status_code) if refusal else self.app
        return await app(scope, receive_within_limit, send_with_headers)


def _foreign(site: Site, method: str, headers: Headers) -> HTTPException | None:
    """A page elsewhere can send requests here, or point its own host name at this address."""
    host = headers.get("host", "")
    if not site.answers_to(host):
        return HTTPException(400, "This server does not go by that name. Name it with --url.")
    if method in ("GET", "HEAD"):
        return None
    if sender := headers.get("sec-fetch-site"):
        own = sender in ("same-origin", "none")
    else:
        own = headers.get("origin") in (None, site.url, f"http://{host}", f"https://{host}")
    return None if own else HTTPException(403, "Other web pages cannot write to this server.")
