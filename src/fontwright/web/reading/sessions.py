"""A reader's link, the session that it reaches, and what all its routes share."""

import json
import operator
from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from fontwright.reading.records import Reader, Rules
from fontwright.reading.session import Session
from fontwright.reading.session.fonts import Runner
from fontwright.reading.setting.setting import Setting
from fontwright.reading.store import Store

OPEN_SESSIONS = 256  # each holds a few fonts
MIN_SECONDS, MAX_SECONDS = 0.001, 10**7

LINK_KIND = "r"
PREFIX = f"/{LINK_KIND}/{{token}}"


def link(reader: Reader) -> str:
    return f"{PREFIX.format(token=reader.token)}/"


class Sessions:
    """The sessions in recent use. They are only a cache: dropping one loses nothing.

    `fonts` makes their fonts, and `chores` their reports and passages.
    """

    def __init__(self, store: Store, fonts: Runner = operator.call, chores: Runner = operator.call) -> None:
        self.store = store
        self.chores = chores
        self._by_id = lru_cache(OPEN_SESSIONS)(lambda id: Session(store, store.reader_by_id(id), run=fonts))

    def by_token(self, token: str) -> Session:
        """The token is looked up every time, because it may have been replaced."""
        return self._by_id(self.store.reader_by_token(token).id)


def _session(request: Request, token: str) -> Session:
    sessions: Sessions = request.app.state.sessions
    return sessions.by_token(token)


async def _body(request: Request) -> bytes:
    return await request.body()


Current = Annotated[Session, Depends(_session)]
Body = Annotated[bytes, Depends(_body)]
FileName = Annotated[str, Query(max_length=255)]


def font_response(session: Session, setting: Setting, column_px: float | None = None) -> Response:
    style = setting.layout.css()
    if session.reader.settings.rules is Rules.FONT:  # the style sheet has the rest, with its own leading for phones
        style = {"font-size": style["font-size"]}
    column_px = column_px or setting.layout.line_px
    headers = {"Font-Style": json.dumps(style), "Column-Px": f"{column_px:.2f}", "Font-Digest": setting.digest}
    return Response(setting.sfnt, media_type="font/sfnt", headers=headers)
