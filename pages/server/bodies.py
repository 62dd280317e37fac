"""Reads what a browser sends, up to a limit."""

from starlette.requests import Request


async def body_of(request: Request, most_bytes: int) -> bytes | None:
    """Return a request's body, or None if it is too long."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > most_bytes:
            return None
    return body
