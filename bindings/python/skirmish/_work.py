"""What fights and battles share."""
from __future__ import annotations

import dataclasses
import json
import os
from typing import Any, Mapping

from ._bridge import Listener, Session
from ._reading import parse
from .results import Odds


def with_threads(options: Mapping[str, Any]) -> dict[str, Any]:
    """The figures are the same with any number of threads, so all cores work unless told otherwise."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return {"threads": min(cores or 1, 256), **options}


def run(session: Session, operation: str, options: Mapping[str, Any], **listeners: Listener | None) -> str:
    """Makes a call, and passes its progress to the option `on_progress`."""
    arguments = dict(options)
    on_progress = arguments.pop("on_progress", None)

    def progress(text: str) -> None:
        told = json.loads(text)
        on_progress(told["stage"], told["done"], told["total"])

    return session.call(operation, arguments, None, progress=progress if on_progress else None, **listeners)


def odds(session: Session, options: Mapping[str, Any]) -> Odds:
    texts: list[str] = []
    reply = run(session, "odds", {**with_threads(options), "tell_text": True}, text=texts.append)
    return dataclasses.replace(parse(Odds, reply), text=texts[0])
