"""Times `cotejo size --usage` on large files: `bench/usage.py [CASE...]`.

It writes each file to a temporary folder (the largest takes 400 MB), and prints the best of three
runs with its peak memory. The program is $COTEJO, or else the release build. It runs on Linux.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COTEJO = Path(os.environ.get("COTEJO", ROOT / "target/release/cotejo")).resolve()
SIZE = ["size", "gpt-5.2", "--deployment", "global", "--format", "json"]
PRICES = ["--ptu-price", "0.25", "--input-price", "1.75", "--output-price", "14"]

START = datetime(2027, 1, 1, tzinfo=UTC)
YEAR = 365 * 24 * 60
REQUESTS = 10_000_000
ROUNDS = 3


@dataclass
class Minute:
    start: datetime
    input: int
    output: int


@dataclass(order=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float


def year_of_minutes() -> Iterator[Minute]:
    draw = random.Random(1)
    for minute in range(YEAR):
        tokens = int(draw.lognormvariate(12, 0.6))
        yield Minute(START + timedelta(minutes=minute), tokens, tokens // draw.randint(8, 20))


def minutes_csv() -> Iterator[str]:
    yield "time,input_tokens,output_tokens\n"
    for minute in year_of_minutes():
        yield f"{minute.start:%FT%TZ},{minute.input},{minute.output}\n"


def log_analytics_csv() -> Iterator[str]:
    yield '\ufeff"TimeGenerated [UTC]",MetricName,Total\r\n'
    for minute in year_of_minutes():
        generated = f'"{minute.start:%-m/%-d/%Y, %-I:%M:%S.000 %p}"'
        yield f"{generated},ProcessedPromptTokens,{minute.input}\r\n"
        yield f"{generated},GeneratedTokens,{minute.output}\r\n"


def monitor_json() -> Iterator[str]:
    def metric(name: str, tokens: Callable[[Minute], int]) -> Iterator[str]:
        yield f'{{"name":{{"value":"{name}"}},"timeseries":[{{"data":['
        for index, minute in enumerate(year_of_minutes()):
            point = f'{{"timeStamp":"{minute.start:%FT%TZ}","total":{tokens(minute)}.0}}'
            yield f",{point}" if index else point
        yield "]}]}"

    yield '{"interval":"PT1M","value":['
    yield from metric("ProcessedPromptTokens", lambda minute: minute.input)
    yield ","
    yield from metric("GeneratedTokens", lambda minute: minute.output)
    yield "]}"


def requests_csv() -> Iterator[str]:
    """Requests that are spread evenly over a year."""
    draw = random.Random(1)
    yield "time,input_tokens,output_tokens\n"
    for minute in range(YEAR):
        start = f"{START + timedelta(minutes=minute):%FT%H:%M}"
        for second in range(REQUESTS * (minute + 1) // YEAR - REQUESTS * minute // YEAR):
            yield f"{start}:{second:02}.250Z,{draw.getrandbits(14)},{draw.getrandbits(10)}\n"


CASES = {
    "minutes.csv": minutes_csv,
    "log-analytics.csv": log_analytics_csv,
    "monitor.json": monitor_json,
    "requests.csv": requests_csv,
}


def run(file: Path) -> Timing:
    command = [str(COTEJO), *SIZE, *PRICES, "--usage", str(file)]
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=file.parent, stdout=subprocess.PIPE)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start

    assert process.stdout
    report = json.load(process.stdout)
    if status != 0 or report["usage"]["minutes"] != YEAR:
        sys.exit(f"failed on {file.name}: {report['diagnostics']}")
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main(names: list[str]) -> None:
    print(f"{'File':18} {'Size':>7} {'Time':>8} {'CPU':>8} {'Memory':>7}")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, name)
            with file.open("w", encoding="utf-8", newline="") as opened:
                opened.writelines(CASES[name]())

            best = min(run(file) for _ in range(ROUNDS))
            size = file.stat().st_size / 1e6
            print(
                f"{name:18} {size:4.0f} MB {best.seconds:6.2f} s {best.cpu_seconds:6.2f} s"
                f" {best.megabytes:4.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(CASES):
        sys.exit(f"no case {', '.join(unknown)}; the cases are {', '.join(CASES)}")
    main(sys.argv[1:] or list(CASES))
