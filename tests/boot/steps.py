"""Naming and timing each step, and saying which one failed."""

import contextlib
import subprocess
import time


class Failure(Exception):
    pass


def require(condition, complaint):
    if not condition:
        raise Failure(complaint)


@contextlib.contextmanager
def step(name):
    print(f"  {name:<88}", end="", flush=True)
    start, outcome = time.monotonic(), " FAILED"
    try:
        yield
        outcome = ""
    except (Failure, OSError, subprocess.SubprocessError) as error:
        raise Failure(f'The step "{name}" failed: {error}') from None
    finally:
        print(f"{time.monotonic() - start:4.0f} s{outcome}", flush=True)


def run_on_host(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    require(result.returncode == 0, f"{command[0]} said: {(result.stderr or result.stdout).strip()}")
