"""Times whole processes, which take turns so that a busy spell of the machine hits them alike."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COTEJO = Path(os.environ.get("COTEJO", ROOT / "target/release/cotejo"))
ROUNDS = int(os.environ.get("ROUNDS", "10"))


@dataclass(order=True)
class Timing:
    seconds: float
    megabytes: float


Job = Callable[[], Timing]


def job(*command: object, threads: int = 2, before: Callable[[], object] | None = None) -> Job:
    """One run of a command. `before` is called before the clock starts."""

    def run() -> Timing:
        if before:
            before()
        environment = os.environ | {"RAYON_NUM_THREADS": str(threads)}
        quiet = subprocess.DEVNULL

        start = time.perf_counter()
        arguments = [str(part) for part in command]
        process = subprocess.Popen(arguments, stdout=quiet, stderr=quiet, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start

        # These two exit with 1 when they find a difference.
        allowed = (0, 1) if {"compare", "diff"} & set(arguments) else (0,)
        if os.waitstatus_to_exitcode(status) not in allowed:
            sys.exit(f"failed: {' '.join(arguments)}")
        return Timing(seconds, usage.ru_maxrss / 1024)

    return run


def removing(folder: Path) -> Callable[[], None]:
    return partial(shutil.rmtree, folder, ignore_errors=True)


def race(jobs: dict[str, Job], rounds: int = ROUNDS) -> dict[str, float]:
    """Prints and returns each job's best time."""
    timings: dict[str, list[Timing]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, run in jobs.items():
            timings[name].append(run())

    for name, runs in timings.items():
        megabytes = max(run.megabytes for run in runs)
        print(f"{name:44} {min(runs).seconds:7.3f} s {megabytes:5.0f} MB", flush=True)
    return {name: min(runs).seconds for name, runs in timings.items()}


def ratios(seconds: dict[str, float], *pairs: tuple[str, str]) -> None:
    for one, other in pairs:
        print(f"  {one} / {other} = {seconds[one] / seconds[other]:.2f}", flush=True)
