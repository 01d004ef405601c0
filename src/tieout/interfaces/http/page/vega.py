"""Vega as one script, taken from vl-convert, so that charts need neither a network nor a copy in this project."""

import gzip
import subprocess
import sys
import threading
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version

from fastapi import Response

_PRINT_BUNDLE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"
_bundling = threading.Lock()


def vega_bundle(asked: Mapping[str, str]) -> Response:
    headers = {"ETag": f'W/"{version("vl-convert-python")}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if asked.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    with _bundling:
        packed = _packed()
    if "gzip" in asked.get("Accept-Encoding", ""):
        return Response(packed, media_type="text/javascript", headers=headers | {"Content-Encoding": "gzip"})
    return Response(gzip.decompress(packed), media_type="text/javascript", headers=headers)


@cache
def _packed() -> bytes:
    """Made in another process, because the bundler takes over 100 MB and never gives it back."""
    return gzip.compress(
        subprocess.run([sys.executable, "-P", "-c", _PRINT_BUNDLE], capture_output=True, check=True).stdout
    )
