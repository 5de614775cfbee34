"""Sessions of the bridge (bindings/bridge/bridge.h), through ctypes."""
from __future__ import annotations

import ctypes
import json
import numbers
import os
import signal
import threading
import warnings
import weakref
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Callable, Iterable, Iterator, Mapping, Optional

from .errors import Notice, SkirmishError, SkirmishWarning

Reader = Callable[[str], Optional[bytes]]
Listener = Callable[[str], object]

_READ = ctypes.CFUNCTYPE(c_bool, c_void_p, c_char_p)
_TELL = ctypes.CFUNCTYPE(c_bool, c_void_p, c_char_p, c_char_p)
_NAME = "libskirmish_bridge" + (".dll" if os.name == "nt" else ".so")
_library = ctypes.CDLL(os.environ.get("SKIRMISH_BRIDGE") or str(Path(__file__).with_name(_NAME)))


def _declare(name: str, result: Any, *arguments: Any) -> Any:
    function = getattr(_library, f"skm_bridge_{name}")
    function.restype, function.argtypes = result, arguments
    return function


_open = _declare("open", c_void_p, _READ, _TELL, c_void_p)
_close = _declare("close", None, c_void_p)
_call = _declare("call", c_int, c_void_p, c_char_p, c_char_p)
_reply = _declare("reply", c_char_p, c_void_p)
_supply = _declare("supply", c_bool, c_void_p, c_char_p, c_size_t)


def refusal(message: str, code: str = "bad-input") -> SkirmishError:
    return SkirmishError(Notice(code, message))


def _plain(value: object) -> object:
    """What `json` cannot write by itself, such as NumPy's numbers, paths and tuples of other kinds."""
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"Skirmish takes no {type(value).__name__} here")


def encode(arguments: Mapping[str, object]) -> str:
    seed = arguments.get("seed")
    if isinstance(seed, numbers.Integral):  # it may need all 64 bits
        arguments = {**arguments, "seed": str(int(seed))}
    return json.dumps(arguments, allow_nan=False, default=_plain)


class _Host:
    """Answers the library during one call. An exception cannot cross C, so it cancels the call and waits."""

    def __init__(self) -> None:
        self.pointer = 0
        self.reader: Reader | None = None
        self.listeners: Mapping[str, Listener | None] = {}
        self.notices: list[Notice] = []
        self.raised: BaseException | None = None

    def read(self, _host: int, path: bytes) -> bool:
        try:
            content = self.reader(path.decode()) if self.reader else None
            return content is not None and _supply(self.pointer, content, len(content))
        except BaseException as error:
            self.raised = error
            return False

    def tell(self, _host: int, kind: bytes, text: bytes) -> bool:
        try:
            listener = self.listeners.get(kind.decode())
            if kind == b"notice":
                self.notices.append(Notice(**json.loads(text)))
            elif listener and not self.raised:
                listener(text.decode())
        except BaseException as error:
            self.raised = error
        return self.raised is None

    @contextmanager
    def catching_interrupts(self) -> Iterator[None]:
        """Ctrl-C could strike a callback outside its `try`, where ctypes would drop it."""
        handler = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or not callable(handler):
            yield
            return

        def defer(number: int, frame: Any) -> None:
            try:
                if callable(handler):
                    handler(number, frame)
            except BaseException as error:
                self.raised = error

        signal.signal(signal.SIGINT, defer)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, handler)


class Session:
    def __init__(self) -> None:
        self._host = _Host()
        self._callbacks = _READ(self._host.read), _TELL(self._host.tell)
        self._host.pointer = _open(*self._callbacks, None)
        if not self._host.pointer:
            raise refusal("out of memory", "no-memory")
        self._finalizer = weakref.finalize(self, _close, self._host.pointer)
        self._finalizer.atexit = False  # a daemon thread may still be in a call
        self._lock = threading.RLock()
        self._busy = False

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn():
            self._finalizer()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock:
            if self._busy:
                raise refusal("a callback cannot use the battle that called it")
            self._busy = True
            try:
                yield
            finally:
                self._busy = False

    def call(self, operation: str, arguments: Mapping[str, object] | None = None,
             reader: Reader | None = None, **listeners: Listener | None) -> str:
        request = encode(arguments or {}).encode()
        host = self._host
        with self._turn():
            if not self._finalizer.alive:
                raise refusal("this battle has been closed", "closed")
            host.reader, host.listeners, host.notices, host.raised = reader, listeners, [], None
            with host.catching_interrupts():
                status = _call(host.pointer, operation.encode(), request)
            reply: str = _reply(host.pointer).decode()
            raised, notices = host.raised, host.notices
        if raised:
            raise raised
        if operation != "check":  # whose result lists them
            for notice in notices:
                warnings.warn(SkirmishWarning(notice), stacklevel=4)
        if status != 0:
            raise SkirmishError(Notice(**json.loads(reply)))
        return reply
