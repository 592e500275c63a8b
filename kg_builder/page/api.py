"""The page and its JSON API: a thin layer over the Python API."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Body, Depends, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, Response
from starlette.exceptions import HTTPException as AnyHTTPException

from fusion.corrections import Action, Correction
from kg_builder.page.guard import Guard
from kg_builder.page.live import LiveCourse
from kg_builder.page.passages import passage
from kg_builder.page.pictures import NoPictureError, find_obstacle, picture
from kg_builder.page.shell import ASSETS, MEDIA_TYPES, page_html
from kg_core.errors import InputError, KgBuilderError, ModelError, UnknownConceptError
from kg_core.outline import Document
from kg_core.progress import log

MAX_QUESTION = 500


@dataclass(frozen=True)
class Decision:
    action: Action
    names: tuple[str, ...]


def make_app(live: LiveCourse, *, local: bool) -> FastAPI:
    """Only a `local` app, which must listen on loopback alone, can correct the course."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(GZipMiddleware, compresslevel=2)
    app.add_middleware(Guard, local=local)
    for routes in (_reading(live, local), _sources(live), _correcting(live, local)):
        app.include_router(routes, prefix="/api")

    @app.get("/")
    def page() -> Response:
        return HTMLResponse(page_html(live.now()[1].course.title, lambda file: f"./static/{file.name}", "'self'"))

    @app.get("/static/{name}")
    def asset(name: str) -> Response:
        if name not in ASSETS:
            raise HTTPException(404)
        return Response(ASSETS[name].read_bytes(), media_type=MEDIA_TYPES[ASSETS[name].suffix])

    @app.exception_handler(KgBuilderError)
    def explain(request: Request, error: KgBuilderError) -> Response:
        if isinstance(error, InputError | ModelError) and not local:  # these name the teacher's folders
            log.warning("%s", error)
            return _json({"error": "The server cannot do this now. Its terminal says why."}, 500)
        return _json({"error": str(error)}, 404 if isinstance(error, UnknownConceptError) else 400)

    @app.exception_handler(AnyHTTPException)
    def refuse(request: Request, error: AnyHTTPException) -> Response:
        return _json({"error": error.detail}, error.status_code)

    @app.exception_handler(RequestValidationError)
    def name_the_field(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return _json({"error": f"{first['loc'][-1]}: {first['msg']}."}, 422)

    return app


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _reading(live: LiveCourse, local: bool) -> APIRouter:
    routes = APIRouter()
    asking = CapacityLimiter(2)  # slow work queues apart, so that the map stays quick while a class asks

    @routes.get("/version")
    def version() -> Response:
        return _json({"version": live.now()[0]})

    @routes.get("/course")
    def course() -> Response:
        version, content = live.now()
        return _json(content.overview | {"version": version, "editable": local})

    @routes.get("/chapters/{position}")
    def chapter(position: int) -> Response:
        content = live.now()[1]
        if position not in content.chapters:
            raise HTTPException(404, f"The course has no chapter at position {position}.")
        return _json(content.chapter(position))

    @routes.get("/concepts/{name:path}")
    def concept(name: str) -> Response:
        return _json(live.now()[1].concept(name))

    @routes.get("/paths/{name:path}")
    def path(name: str) -> Response:
        return _json(live.now()[1].path(name))

    @routes.get("/report")
    def report() -> Response:
        return _json(live.now()[1].report)

    @routes.post("/ask")
    async def ask(question: Annotated[str, Body(embed=True, min_length=1, max_length=MAX_QUESTION)]) -> Response:
        return _json(await to_thread.run_sync(lambda: live.now()[1].answer(question), limiter=asking))

    return routes


def _sources(live: LiveCourse) -> APIRouter:
    routes = APIRouter()
    drawing = CapacityLimiter(8)

    def find(file: str, line: int) -> tuple[Path | None, Document]:
        content = live.now()[1]
        document = content.documents.get(file)
        if document is None or not 0 <= line < len(document.lines):
            raise HTTPException(404, "The course has no such place. Reload the page.")
        return content.course.source(file), document

    @routes.get("/source")
    def source(file: str, line: int) -> Response:
        original, document = find(file, line)
        obstacle = find_obstacle(original, document, line)
        shown = [] if obstacle == "hidden" else passage(document, line)
        return _json(
            {"no_picture": obstacle, "lines": [{"text": x.text, "kind": x.kind, "level": x.level} for x in shown]}
        )

    @routes.get("/picture")
    async def draw(file: str, line: int) -> Response:
        try:
            png = await to_thread.run_sync(lambda: picture(*find(file, line), line), limiter=drawing)
        except NoPictureError as error:
            raise HTTPException(404, f"There is no picture of this place ({error.obstacle}).") from error
        return Response(png, media_type="image/png")

    return routes


def _correcting(live: LiveCourse, local: bool) -> APIRouter:
    def only_local() -> None:
        if not local:
            raise HTTPException(403, "This page is read-only. To correct the course, serve it without --host.")

    routes = APIRouter(dependencies=[Depends(only_local)])

    @routes.get("/corrections")
    def corrections() -> Response:
        live.now()
        return _json({"corrections": live.course.corrections, "problems": live.course.problems})

    @routes.post("/corrections")
    def correct(decision: Decision) -> Response:
        live.course.correct(Correction(decision.action, decision.names))
        return corrections()

    @routes.post("/undo")
    def undo(decision: Decision) -> Response:
        live.course.undo(Correction(decision.action, decision.names))
        return corrections()

    return routes
