"""Listening on an address, and serving an application there."""

import errno
import logging
import socket

import uvicorn
from starlette.types import ASGIApp

from fontwright.errors import FontwrightError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8347  # fixed, so that an open page finds the server again after a restart
SHUTDOWN_SECONDS = 3


def listen(port: int | None = None, host: str = LOOPBACK) -> socket.socket:
    """A socket that already accepts connections. With no port: the default one, or any other if that is taken."""
    host = host.strip().removeprefix("[").removesuffix("]")
    if not host:  # which the system would take for every address
        raise FontwrightError("The host is empty. Give an address of this computer, such as 127.0.0.1.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code not in (errno.EADDRINUSE, errno.EACCES):
            raise FontwrightError(f"Cannot listen on {host!r}: it is not an address of this computer.") from error
        if port is None:
            return listen(0, host)
        cause = "another program is using it" if code == errno.EADDRINUSE else "the system does not allow it"
        raise FontwrightError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error


def serve(app: ASGIApp, listener: socket.socket) -> None:
    """Until interrupted. Requests are not logged, because their paths hold readers' tokens."""
    # Accepted sockets inherit this. Without it, the body of each response waits 40 ms for its headers' receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    server = uvicorn.Server(config)
    # A request that Ctrl-C cuts short would be logged with a traceback. Its page sends it again.
    logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)
    server.run([listener])
