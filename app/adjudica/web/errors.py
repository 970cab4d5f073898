"""Errors as responses: JSON for programs, a page for people."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from sqlalchemy.exc import IntegrityError
from starlette.exceptions import HTTPException

from adjudica.corpus.errors import Conflict, Forbidden, NotFound, UserError
from adjudica.services.actions import Dependent
from adjudica.services.changes.correcting import UnconfirmedLabel
from adjudica.services.runtime.jobs import Pending
from adjudica.services.team.logins import NotLoggedIn, TooManyAttempts
from adjudica.web.flags import naming_fields
from adjudica.web.page import Page
from adjudica.web.urls import corpus_url, with_query

_STATUS = {NotFound: 404, Conflict: 409, Forbidden: 403, TooManyAttempts: 429}
_HEADINGS = {
    403: "Not allowed",
    404: "Not found",
    409: "Something has changed",
    429: "Too many attempts",
    503: "Not available just now",
}


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(UserError)
    def refused(request: Request, error: UserError) -> Response:
        if isinstance(error, UnconfirmedLabel):
            return _respond(request, 422, f'{error} Confirm it with "new_label": true.')
        if isinstance(error, Dependent):
            name = request.path_params["name"]
            links = [{"id": one, "url": corpus_url(name, "history", one)} for one in error.actions]
            return JSONResponse({"detail": str(error), "actions": links}, 409)
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 422)
        return _respond(request, status, naming_fields(str(error), "the import page's"))

    @app.exception_handler(NotLoggedIn)
    def not_logged_in(request: Request, error: NotLoggedIn) -> Response:
        if _wants_json(request) or request.method != "GET":
            return JSONResponse({"detail": str(error)}, 401, {"WWW-Authenticate": "Bearer"})
        return RedirectResponse(with_query("/login", {"next": Page(request).here()}), 303)

    @app.exception_handler(HTTPException)
    def not_served(request: Request, error: HTTPException) -> Response:
        response = _respond(request, error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors()[:5])
        return _respond(request, 422, " ".join(faults))

    @app.exception_handler(IntegrityError)
    def overtaken(request: Request, error: IntegrityError) -> Response:
        logging.getLogger(__name__).error("A write was refused", exc_info=error)
        return _respond(request, 409, "Something was changed in the meantime. Nothing was saved.")

    @app.exception_handler(OSError)
    def not_stored(request: Request, error: OSError) -> Response:
        logging.getLogger(__name__).error("Storage failed: %s", error)
        cause = "The database could not be reached, or the disk is full."
        return _respond(request, 503, f"{cause} Nothing was half done. Reload, and try again.")

    @app.exception_handler(Pending)
    def pending(request: Request, waiting: Pending) -> Response:
        job = waiting.job
        if _is_api(request):
            body = {"detail": job.title, "share": job.share, "task": job.id}
            return JSONResponse(body, 202, {"Retry-After": "1"})
        return Page(request).render("job.html", status=202, job=job)


def _respond(request: Request, status: int, detail: str) -> Response:
    if _wants_json(request):
        return JSONResponse({"detail": detail}, status)
    title = _HEADINGS.get(status, "This cannot be done")
    return Page(request).render("error.html", status, title=title, detail=detail)


def _wants_json(request: Request) -> bool:
    return _is_api(request) or request.headers.get("accept") == "application/json"


def _is_api(request: Request) -> bool:
    return request.url.path.startswith("/api/")
