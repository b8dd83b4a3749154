"""Compiles the firmware and the players with numba, unedited, and leaves the originals as they are."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy
from platformdirs import user_cache_path

OURS = ("firmware", "tactics")
PLACE_FOR_CACHE = "CACHE_DIR"


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] in OURS


@cache
def compiled(entry: FunctionType, check_bounds: bool = False) -> Callable[..., Any]:
    modules: dict[str, ModuleType] = {}
    functions: dict[FunctionType, Any] = {}

    def twin(thing: Any) -> Any:
        if isinstance(thing, ModuleType) and _is_ours(thing.__name__):
            if thing.__name__ not in modules:
                modules[thing.__name__] = copy = ModuleType(thing.__name__)
                vars(copy).update({name: twin(value) for name, value in vars(thing).items()})
            return modules[thing.__name__]
        if isinstance(thing, FunctionType) and _is_ours(thing.__module__):
            names = vars(twin(sys.modules[thing.__module__]))
            if thing not in functions:
                function = FunctionType(thing.__code__, names, thing.__name__)
                function.__module__ = thing.__module__
                # Nothing here allocates, so reference counting is left out. It would take most of the time.
                options = {"nogil": True, "_nrt": False, "error_model": "numpy", "boundscheck": check_bounds}
                functions[thing] = numba.njit(no_cpython_wrapper=thing is not entry, no_cfunc_wrapper=True, **options)(
                    function
                )
            return functions[thing]
        if isinstance(thing, bytes | bytearray | tuple) and thing and all(isinstance(one, int) for one in thing):
            return numpy.array(list(thing), dtype=numpy.int16)
        return thing

    result = twin(entry)
    _keep_on_disk(result, "".join(inspect.getsource(sys.modules[name]) for name in sorted(modules)) + str(check_bounds))
    return result  # type: ignore[no-any-return]


def _keep_on_disk(dispatcher: Any, source: str) -> None:
    """numba's own cache watches one file, so each state of the whole source gets a folder of its own."""
    folder: Path = user_cache_path("himmelbett") / hashlib.sha256(source.encode()).hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "writable").touch()
    except OSError:
        return
    setattr(numba.config, PLACE_FOR_CACHE, str(folder))
    dispatcher.enable_caching()
