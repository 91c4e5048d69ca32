"""Serving an application on the loopback address."""

import errno
import os
import socket

import uvicorn
from fastapi import FastAPI

from fontwright.errors import FontwrightError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8347  # fixed, so that an open page finds the server again after a restart
SHUTDOWN_SECONDS = 3


def listen(port: int | None = None) -> socket.socket:
    """A socket that already accepts connections. With no port: the default one, or any other if that is taken."""
    try:
        return socket.create_server((LOOPBACK, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise FontwrightError(f"Cannot listen on port {port}: {os.strerror(error.errno or errno.EIO)}.") from error


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host}:{port}"


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Until interrupted. Requests are not logged, because their paths hold readers' tokens."""
    # Accepted sockets inherit this. Without it, the body of each response waits 40 ms for its headers' receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=SHUTDOWN_SECONDS)
    uvicorn.Server(config).run([listener])
