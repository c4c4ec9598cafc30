"""Times whole processes, Cotejo beside its peers: `bench/speed.py TREE [SECTION...]`.

TREE holds one folder of Markdown for each locale. The sections are trees, commands and scaling. It needs cargo, and
pandas and lxml for this Python; it runs on Linux.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COTEJO = Path(os.environ.get("COTEJO", ROOT / "target/release/cotejo"))
PEERS = ROOT / "bench/peers/target/release/peers"
PYTHON_PEERS = [sys.executable, ROOT / "bench/peers.py"]
FIELDS = ["global_min", "global_increment", "regional_min", "regional_increment", "input_tpm_per_ptu", "output_ratio"]

Job = Callable[[], "Timing"]


@dataclass(order=True)
class Timing:
    seconds: float
    megabytes: float


def job(*command: object, threads: int = 2, remove: Path | None = None) -> Job:
    """One run of a command. The folder `remove` is deleted before the clock starts."""

    def run() -> Timing:
        if remove:
            shutil.rmtree(remove, ignore_errors=True)
        environment, quiet = os.environ | {"RAYON_NUM_THREADS": str(threads)}, subprocess.DEVNULL
        start = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdout=quiet, stderr=quiet, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"failed: {command}")
        return Timing(time.perf_counter() - start, usage.ru_maxrss / 1024)

    return run


def race(jobs: dict[str, Job], rounds: int = 10) -> dict[str, float]:
    """Prints and returns each job's best time. Jobs take turns, so that a busy spell of the machine hits them alike."""
    runs = [[run() for run in jobs.values()] for _ in range(rounds)]
    best = {name: min(timings) for name, timings in zip(jobs, zip(*runs, strict=True), strict=True)}
    for name, timing in best.items():
        print(f"{name:44} {timing.seconds:7.3f} s {timing.megabytes:5.0f} MB", flush=True)
    return {name: timing.seconds for name, timing in best.items()}


def ratios(seconds: dict[str, float], *pairs: tuple[str, str]) -> None:
    for one, other in pairs:
        print(f"  {one} / {other} = {seconds[one] / seconds[other]:.2f}", flush=True)


def trees(tree: Path, scratch: Path) -> None:
    pages = scratch / "html"
    subprocess.run([PEERS, "render", tree, pages], check=True, stdout=subprocess.DEVNULL)
    extract, compare = partial(job, COTEJO, "extract", "--format"), partial(job, COTEJO, "compare", tree)
    markdown = {
        "pulldown-cmark": job(PEERS, "pulldown", tree),
        "extract, 1 thread": extract("json", tree, threads=1),
        "extract": extract("json", tree),
        "comrak": job(PEERS, "comrak", tree),
        "compare, 1 thread": compare(threads=1),
        "compare": compare(),
    }
    ratios(
        race(markdown, rounds=30),
        ("extract, 1 thread", "pulldown-cmark"),
        ("comrak", "extract"),
        ("compare", "pulldown-cmark"),
        ("extract, 1 thread", "extract"),
        ("compare, 1 thread", "compare"),
    )
    html = {
        "pandas": job(*PYTHON_PEERS, "pandas", pages),
        "HTML, 1 thread": extract("json", pages, threads=1),
        "HTML": extract("json", pages),
        "lxml": job(*PYTHON_PEERS, "lxml", pages),
    }
    ratios(race(html), ("pandas", "HTML, 1 thread"), ("lxml", "HTML"), ("HTML, 1 thread", "HTML"))
    race(
        {f"extract --format {form}": extract(form, tree) for form in ("text", "csv")}
        | {f"compare --format {form}": compare("--format", form) for form in ("json", "github", "sarif", "markdown")}
        | {"compare --html": compare("--html", scratch / "report.html")}
        | {"init": job(COTEJO, "-C", scratch / "draft", "init", tree, remove=scratch / "draft")}
    )


def table(rows: int, columns: list[str], seed: int = 1, without: int = -1) -> str:
    draw = random.Random(seed)
    lines = [["model", *columns], ["---"] * (len(columns) + 1)]
    lines += [[f"Nova {row} Pro", *(str(draw.randrange(1, 999)) for _ in columns)] for row in range(rows)]
    return "".join(f"| {' | '.join(line)} |\n" for at, line in enumerate(lines) if at != without)


def project(folder: Path, models: int, sources: int) -> Path:
    (folder / "docs-src").mkdir(parents=True)
    for name in ("catalog.yaml", "vocabulary.yaml"):
        shutil.copy(ROOT / "docs-src" / name, folder / "docs-src")
    for source in range(sources):
        (folder / f"docs-src/{source}.md").write_text(table(models, FIELDS))
    entries = (f"- path: {source}.md\n  locale: en\n  as_of: {2000 + source}-01-01\n" for source in range(sources))
    (folder / "docs-src/sources.yaml").write_text("".join(entries))
    return folder


def build(folder: Path) -> Job:
    return job(COTEJO, "-C", folder, "build", remove=folder / "generated")


def commands(_: Path, scratch: Path) -> None:
    shipped, large = scratch / "shipped", project(scratch / "large", 5000, 1)
    shutil.copytree(ROOT / "docs-src", shipped / "docs-src")
    builds = {
        "pandas": job(*PYTHON_PEERS, "catalog", shipped / "docs-src"),
        "build": build(shipped),
        "build, up to date": job(COTEJO, "-C", shipped, "build"),
    }
    ratios(race(builds, rounds=30), ("pandas", "build"), ("pandas", "build, up to date"))
    workload = ["--deployment", "global", "--rpm", "1000", "--prompt", "200", "--response", "20"]
    jobs = {
        "size, with no project": job(COTEJO, "-C", scratch, "size", "gpt-5.2", *workload),
        "plan": job(COTEJO, "-C", shipped, "plan", ROOT / "examples/plan.yaml"),
        "build, 5,000 models": build(large),
    }
    for size, folder, model, page in [
        ("", shipped, "gpt-5.2", "es/sizing.md"),
        (", 5,000 models", large, "Nova 7 Pro", "0.md"),
    ]:
        cotejo, source = partial(job, COTEJO, "-C", folder), folder / "docs-src" / page
        jobs |= {
            f"check{size}": cotejo("check"),
            f"release{size}": cotejo("release"),
            f"diff{size}": cotejo("diff", source, folder / "generated/catalog.json"),
            f"explain{size}": cotejo("explain", model),
            f"size of all models{size}": cotejo("size", *workload),
            f"add{size}": cotejo("add", source, "--locale", "nl", "--as-of", "2000-01-01"),
        }
    for name, one in jobs.items():
        race({name: one})


def scaling(tree: Path, scratch: Path) -> None:
    def pages(times: int) -> Job:
        for locale in tree.iterdir():
            for copy in range(times):
                shutil.copytree(locale, scratch / f"pages{times}" / locale.name / str(copy))
        return job(COTEJO, "compare", scratch / f"pages{times}")

    def pair(rows: int, columns: int) -> Job:
        labels = [f"C{column}" for column in range(columns)]
        english, spanish = (scratch / f"{locale}-{rows}-{columns}.md" for locale in ("en", "es"))
        english.write_text(table(rows, labels))
        spanish.write_text(table(rows, labels, without=rows // 2).replace("Nova", "Nueva"))
        return job(COTEJO, "compare", f"en={english}", f"es={spanish}")

    works: dict[str, Callable[[int], Job]] = {
        "compare, pages": pages,
        "compare, rows": lambda times: pair(10_000 * times, 6),
        "compare, columns": lambda times: pair(50, 1000 * times),
        "build, rows": lambda times: build(project(scratch / f"rows{times}", 500 * times, 1)),
        "build, sources": lambda times: build(project(scratch / f"sources{times}", 200, 10 * times)),
    }
    for work, sized in works.items():
        ratios(race({work: sized(1), f"{work} x10": sized(10)}), (f"{work} x10", work))


if __name__ == "__main__":
    for manifest in [ROOT / "bench/peers"] + [ROOT] * ("COTEJO" not in os.environ):
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=manifest, check=True)
    for section in [trees, commands, scaling]:
        if section.__name__ in (sys.argv[2:] or [section.__name__]):
            with tempfile.TemporaryDirectory() as folder:
                section(Path(sys.argv[1]).resolve(), Path(folder))
