"""Errors that a test has asked the REST API to give."""

from http import HTTPStatus

from aiohttp import web

from bot.console.standin.wire import json_response

_RETRY_SECONDS = 0.05


class Faults:
    def __init__(self) -> None:
        self._planned: list[tuple[str, int, int]] = []

    def plan(self, path_part: str, status: int, code: int, times: int) -> None:
        self._planned += [(path_part, status, code)] * times

    def take(self, path: str) -> web.Response | None:
        for index, (path_part, status, code) in enumerate(self._planned):
            if path_part in path:
                del self._planned[index]
                return _failure(status, code)
        return None


def _failure(status: int, code: int) -> web.Response:
    error = {"message": HTTPStatus(status).phrase, "code": code}
    if status != HTTPStatus.TOO_MANY_REQUESTS:
        return json_response(error, status)
    response = json_response({**error, "retry_after": _RETRY_SECONDS, "global": False}, status)
    response.headers.update(
        {
            # discord.py takes a 429 without Via for a ban by Cloudflare, and does not retry.
            "Via": "1.1 google",
            "Retry-After": "1",
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": "0",
            "X-RateLimit-Reset-After": str(_RETRY_SECONDS),
            "X-RateLimit-Bucket": "local",
            "X-RateLimit-Scope": "user",
        }
    )
    return response
