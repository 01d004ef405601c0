"""Every error is sent in one shape, with a fitting status."""

import time
from http import HTTPStatus

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from tieout.errors import Refusal, TieoutError, Unavailable, internal_error

STATUSES = {
    "not_signed_in": 401,
    "not_permitted": 403,
    "foreign_origin": 403,
    "not_found": 404,
    "unknown_query": 404,
    "conflict": 409,
    "write_failed": 409,
    "cancelled": 409,
    "answer_outdated": 409,
    "too_large": 413,
    "foreign_host": 421,
    "bad_request": 422,
    "rate_limited": 429,
    "queue_full": 429,
}


class ErrorDetail(BaseModel):
    code: str
    message: str
    hint: str


class ErrorBody(BaseModel):
    error: ErrorDetail


def status_of(error: TieoutError) -> int:
    return STATUSES.get(
        error.code, 400 if isinstance(error, Refusal) else 503 if isinstance(error, Unavailable) else 500
    )


def error_response(error: TieoutError, challenge: str = "Bearer") -> JSONResponse:
    status = status_of(error)
    headers = {401: {"WWW-Authenticate": challenge}, 429: {"Retry-After": str(60 - int(time.time()) % 60)}}
    return JSONResponse(error.body(), status, headers.get(status))


async def handle(_: Request, error: Exception) -> JSONResponse:
    match error:
        case TieoutError():
            return error_response(error)
        case RequestValidationError():  # its own text repeats the input, which may be a secret
            faults = "; ".join(f"{'.'.join(map(str, f['loc']))[:80]}: {f['msg'][:200]}" for f in error.errors()[:4])
            message = f"{faults.encode(errors='replace').decode()}."
            return error_response(Refusal("bad_request", message, "Send application/json, as /openapi.json describes."))
        case HTTPException(status_code=status):
            refusal = Refusal(HTTPStatus(status).name.lower(), f"{error.detail}.", "/openapi.json lists the routes.")
            return JSONResponse(refusal.body(), status, error.headers)
    return error_response(internal_error())


HANDLED = (TieoutError, RequestValidationError, HTTPException, Exception)
