"""What keeps the server safe to leave running, and the refusal that any request may get."""

from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MOST_BYTES = 4096  # in a request's body
MOST_GAMES = 500  # that have been played in the last DAY; older ones are kept, and do not count
DAY = 24 * 60 * 60
MOST_HINTS = MOST_REVIEWS = 2  # being worked out at once

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class RefusedError(Exception):
    """Its arguments are the HTTP status, a code that the page has words for, and a message for a programmer."""

    def response(self) -> Response:
        status, code, message = self.args
        return JSONResponse({"code": code, "message": message}, status)


async def guard(request: Request, serve: Callable[[Request], Awaitable[Response]]) -> Response:
    """Refuses a long body, or one of no stated length, before any of it is read."""
    if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > MOST_BYTES:
        response = RefusedError(
            413, "too_large", f"a request must give its length, up to {MOST_BYTES} bytes"
        ).response()
    else:
        response = await serve(request)
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
