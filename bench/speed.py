"""Times whole processes, Cotejo beside its peers: `bench/speed.py TREE [SECTION...]`.

TREE holds one folder of Markdown for each locale. The sections are trees, commands and scaling. It needs cargo, and
pandas and lxml for this Python; it runs on Linux.
"""

import os
import random
import shutil
import statistics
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


@dataclass
class Timing:
    seconds: float
    megabytes: float


def run(*command: object, threads: int = 2, before: Callable[[], object] = lambda: None) -> Timing:
    """The median of at least five runs and two seconds' worth, after one run to warm the caches."""
    runs: list[Timing] = []
    while len(runs) < 6 or sum(timing.seconds for timing in runs) < 2:
        before()
        start = time.perf_counter()
        environment = os.environ | {"RAYON_NUM_THREADS": str(threads)}
        quiet = subprocess.DEVNULL
        process = subprocess.Popen([str(part) for part in command], stdout=quiet, stderr=quiet, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        runs.append(Timing(time.perf_counter() - start, usage.ru_maxrss / 1024))
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"failed: {command}")
    return Timing(statistics.median(one.seconds for one in runs[1:]), max(one.megabytes for one in runs))


def show(work: str, timing: Timing, peer: str = "", against: Timing | None = None) -> None:
    ratio = f"{against.seconds:.3f} s for {peer}; ratio {timing.seconds / against.seconds:.3f}" if against else ""
    print(f"{work:44} {timing.seconds:7.3f} s {timing.megabytes:5.0f} MB  {ratio}", flush=True)


def trees(tree: Path, scratch: Path) -> None:
    pages = scratch / "html"
    subprocess.run([PEERS, "render", tree, pages], check=True, stdout=subprocess.DEVNULL)
    extract = partial(run, COTEJO, "extract", "--format", "json")
    pulldown, one, two = run(PEERS, "pulldown", tree), extract(tree, threads=1), extract(tree)
    show("extract Markdown, 1 thread", one, "pulldown-cmark", pulldown)
    show("extract Markdown, 2 threads", two, "comrak", run(PEERS, "comrak", tree))
    show("extract Markdown, 2 threads", two, "1 thread", one)
    one, two = extract(pages, threads=1), extract(pages)
    show("extract HTML, 1 thread", one, "pandas", run(*PYTHON_PEERS, "pandas", pages))
    show("extract HTML, 2 threads", two, "lxml", run(*PYTHON_PEERS, "lxml", pages))
    show("extract HTML, 2 threads", two, "1 thread", one)
    two = run(COTEJO, "compare", tree)
    show("compare, 2 threads", two, "pulldown-cmark", pulldown)
    show("compare, 2 threads", two, "1 thread", run(COTEJO, "compare", tree, threads=1))
    for form in ("text", "csv"):
        show(f"extract --format {form}", run(COTEJO, "extract", tree, "--format", form))
    for form in ("json", "github", "sarif", "markdown"):
        show(f"compare --format {form}", run(COTEJO, "compare", tree, "--format", form))
    show("compare --html", run(COTEJO, "compare", tree, "--html", scratch / "report.html"))
    fresh = partial(shutil.rmtree, scratch / "draft", ignore_errors=True)
    show("init from the tree", run(COTEJO, "-C", scratch / "draft", "init", tree, before=fresh))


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


def build(folder: Path) -> Timing:
    return run(COTEJO, "-C", folder, "build", before=partial(shutil.rmtree, folder / "generated", ignore_errors=True))


def commands(_: Path, scratch: Path) -> None:
    shipped = scratch / "shipped"
    shutil.copytree(ROOT / "docs-src", shipped / "docs-src")
    pandas = run(*PYTHON_PEERS, "catalog", shipped / "docs-src")
    show("build, writing every file", build(shipped), "pandas reading", pandas)
    show("build, nothing to write", run(COTEJO, "-C", shipped, "build"), "pandas reading", pandas)
    workload = ["--deployment", "global", "--rpm", "1000", "--prompt", "200", "--response", "20"]
    show("size, with no project", run(COTEJO, "-C", scratch, "size", "gpt-5.2", *workload))
    show("plan", run(COTEJO, "-C", shipped, "plan", ROOT / "examples/plan.yaml"))
    large = project(scratch / "large", 5000, 1)
    show("build, 5,000 models", build(large))
    for size, folder, model, page in [
        ("", shipped, "gpt-5.2", "es/sizing.md"),
        (", 5,000 models", large, "Nova 7 Pro", "0.md"),
    ]:
        cotejo, source = partial(run, COTEJO, "-C", folder), folder / "docs-src" / page
        show(f"check{size}", cotejo("check"))
        show(f"release{size}", cotejo("release"))
        show(f"diff{size}", cotejo("diff", source, folder / "generated/catalog.json"))
        show(f"explain{size}", cotejo("explain", model))
        show(f"size of all models{size}", cotejo("size", *workload))
        show(f"add{size}", cotejo("add", source, "--locale", "nl", "--as-of", "2000-01-01"))


def scaling(tree: Path, scratch: Path) -> None:
    def pages(times: int) -> Timing:
        for locale in tree.iterdir():
            for copy in range(times):
                shutil.copytree(locale, scratch / f"pages{times}" / locale.name / str(copy))
        return run(COTEJO, "compare", scratch / f"pages{times}")

    def pair(rows: int, columns: int) -> Timing:
        labels = [f"C{column}" for column in range(columns)]
        (scratch / "en.md").write_text(table(rows, labels))
        (scratch / "es.md").write_text(table(rows, labels, without=rows // 2).replace("Nova", "Nueva"))
        return run(COTEJO, "compare", f"en={scratch / 'en.md'}", f"es={scratch / 'es.md'}")

    works: dict[str, Callable[[int], Timing]] = {
        "compare, pages": pages,
        "compare, rows": lambda times: pair(10_000 * times, 6),
        "compare, columns": lambda times: pair(50, 1000 * times),
        "build, rows": lambda times: build(project(scratch / f"rows{times}", 500 * times, 1)),
        "build, sources": lambda times: build(project(scratch / f"sources{times}", 200, 10 * times)),
    }
    for work, timed in works.items():
        once = timed(1)
        show(f"{work} x10", timed(10), f"x1 ({once.megabytes:.0f} MB)", once)


if __name__ == "__main__":
    for manifest in [ROOT / "bench/peers"] + [ROOT] * ("COTEJO" not in os.environ):
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=manifest, check=True)
    for section in [trees, commands, scaling]:
        if section.__name__ in (sys.argv[2:] or [section.__name__]):
            with tempfile.TemporaryDirectory() as folder:
                section(Path(sys.argv[1]).resolve(), Path(folder))
