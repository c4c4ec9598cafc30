"""Times Cotejo beside its peers: `bench/speed.py TREE [SECTION...]`.

TREE holds one folder of Markdown for each locale. The sections are trees, catalogs, commands and
scaling. It needs cargo, and pandas and lxml for this Python; it runs on Linux.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from made_up import FIELDS, page_of_tables, project, rows, write_page
from timing import COTEJO, ROOT, ROUNDS, Job, job, race, ratios, removing

PEERS = ROOT / "bench/peers/target/release/peers"
PYTHON_PEERS = [sys.executable, ROOT / "bench/peers.py"]
THREE_PAGES = ["en/sizes.html", "es/sizes.html", "it/sizes.html"]
WORKLOAD = ["--deployment", "global", "--rpm", "1000", "--prompt", "200", "--response", "20"]

# Fifty-five languages, in which a figure with no separator reads alike.
LANGUAGES = """en es it pt fr de nl sv da nb fi pl cs sk hu ro bg el tr ru uk ar he hi bn ta te th
vi id ms ja ko zh ca hr sr sl et lv lt fa ur mr gu kn ml sw af eu gl is mk sq kk"""


def build(folder: Path) -> Job:
    return job(COTEJO, "-C", folder, "build", before=removing(folder / "generated"))


def init(folder: Path, *pages: object) -> Job:
    return job(COTEJO, "-C", folder, "init", *pages, before=removing(folder))


def shipped(scratch: Path) -> Path:
    shutil.copytree(ROOT / "docs-src", scratch / "shipped/docs-src")
    return scratch / "shipped"


def trees(tree: Path, scratch: Path) -> None:
    extract = partial(job, COTEJO, "extract", "--format")
    compare = partial(job, COTEJO, "compare", tree)

    markdown = {
        "pulldown-cmark": job(PEERS, "pulldown", tree),
        "extract, 1 thread": extract("json", tree, threads=1),
        "extract": extract("json", tree),
        "comrak": job(PEERS, "comrak", tree),
        "compare, 1 thread": compare(threads=1),
        "compare": compare(),
    }
    ratios(
        race(markdown, 3 * ROUNDS),
        ("extract, 1 thread", "pulldown-cmark"),
        ("comrak", "extract"),
        ("compare", "pulldown-cmark"),
    )

    pages = scratch / "html"
    subprocess.run([PEERS, "render", tree, pages], check=True, stdout=subprocess.DEVNULL)
    html = {
        "pandas": job(*PYTHON_PEERS, "pandas", pages),
        "HTML, 1 thread": extract("json", pages, threads=1),
        "HTML": extract("json", pages),
        "lxml": job(*PYTHON_PEERS, "lxml", pages),
    }
    ratios(race(html), ("pandas", "HTML, 1 thread"), ("lxml", "HTML"))

    others = {f"extract --format {form}": extract(form, tree) for form in ("text", "csv")}
    for form in ("json", "github", "sarif", "markdown"):
        others[f"compare --format {form}"] = compare("--format", form)
    others["compare --html"] = compare("--html", scratch / "report.html")
    race(others)
    race({"init": init(scratch / "draft", tree)}, 1)


def catalogs(_: Path, scratch: Path) -> None:
    small = shipped(scratch)
    builds = {"pandas": job(*PYTHON_PEERS, "catalog", small / "docs-src"), "build": build(small)}
    ratios(race(builds, 3 * ROUNDS), ("pandas", "build"))

    large = project(scratch / "large", 20_000, THREE_PAGES)
    builds = {
        "pandas, 20,000 rows": job(*PYTHON_PEERS, "reconcile", large / "docs-src"),
        "all outputs": build(large),
        "JSON alone": build(project(scratch / "json", 20_000, THREE_PAGES, ["json"])),
    }
    peer = "pandas, 20,000 rows"
    ratios(race(builds), (peer, "all outputs"), (peer, "JSON alone"))
    written = sum(file.stat().st_size for file in (large / "generated").rglob("*"))
    print(f"  all outputs: {written / 1e6:.0f} MB written")

    for page in ("en/sizes.md", "en/sizes.html"):
        huge = project(scratch / Path(page).name, 100_000, [page])
        race({f"100,000 rows, {page}": build(huge)}, 3)


def commands(_: Path, scratch: Path) -> None:
    small = shipped(scratch)
    large = project(scratch / "large", 20_000, THREE_PAGES)
    in_small = partial(job, COTEJO, "-C", small)

    jobs = {
        "size, with no project": job(COTEJO, "-C", scratch, "size", "gpt-5.2", *WORKLOAD),
        "size": in_small("size", "gpt-5.2", *WORKLOAD),
        "size of all models": in_small("size", *WORKLOAD),
        "plan": in_small("plan", ROOT / "examples/plan.yaml"),
    }
    for size, folder, entity, page in [
        ("", small, "gpt-5.2", "es/sizing.md"),
        (", 20,000 rows", large, "Nova 7 Pro", "es/sizes.html"),
    ]:
        cotejo, source = partial(job, COTEJO, "-C", folder), folder / "docs-src" / page
        jobs[f"release{size}"] = cotejo("release")
        jobs[f"check{size}"] = cotejo("check")
        jobs[f"diff{size}"] = cotejo("diff", source, folder / "generated/catalog.json")
        jobs[f"explain{size}"] = cotejo("explain", entity)

    for name, one in jobs.items():
        race({name: one})


def scaling(tree: Path, scratch: Path) -> None:
    def pages(times: int) -> Job:
        for locale in tree.iterdir():
            for copy in range(times):
                shutil.copytree(locale, scratch / f"pages{times}" / locale.name / str(copy))
        return job(COTEJO, "compare", scratch / f"pages{times}")

    def copies(languages: int, count: int, columns: int) -> Job:
        folder = scratch / f"copies-{languages}-{count}-{columns}"
        labels = [f"C{column}" for column in range(columns)]
        for index, locale in enumerate(LANGUAGES.split()[:languages]):
            table = rows(count, labels, name=f"Nova {locale}")
            lost = count // 2 if index == 1 else None
            write_page(
                folder / locale / "a.md", (row for at, row in enumerate(table) if at != lost)
            )
        return job(COTEJO, "compare", folder)

    def add(count: int) -> Job:
        folder = scratch / f"add{count}"
        page = write_page(scratch / f"nueva{count}.md", rows(count, FIELDS, name="Nueva"))

        def start_afresh() -> None:
            removing(folder)()
            project(folder, count, ["en/sizes.md"])

        options = ["--locale", "es", "--as-of", "2026-01-01"]
        return job(COTEJO, "-C", folder, "add", page, *options, before=start_afresh)

    def draft(count: int) -> Job:
        page = page_of_tables(scratch / f"tables{count}.md", count)
        return init(scratch / f"draft{count}", f"en={page}")

    def sources(count: int) -> Job:
        paths = [f"en/{source}.md" for source in range(count)]
        return build(project(scratch / f"sources{count}", 200, paths))

    works: dict[str, Callable[[int], Job]] = {
        "compare, pages": pages,
        "compare, rows": lambda times: copies(2, 10_000 * times, 6),
        "compare, columns": lambda times: copies(2, 50, 1000 * times),
        "compare, languages": lambda times: copies(5 * times, 2000, 6),
        "build, rows": lambda times: build(
            project(scratch / f"{times}", 5000 * times, THREE_PAGES)
        ),
        "build, sources": lambda times: sources(10 * times),
        "add, translated names": lambda times: add(500 * times),
        "init, tables": lambda times: draft(500 * times),
    }
    for work, sized in works.items():
        seconds = race({work: sized(1), f"{work} x10": sized(10)}, max(ROUNDS // 3, 1))
        ratios(seconds, (f"{work} x10", work))


if __name__ == "__main__":
    manifests = [ROOT / "bench/peers"] if "COTEJO" in os.environ else [ROOT / "bench/peers", ROOT]
    for manifest in manifests:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=manifest, check=True)

    for section in [trees, catalogs, commands, scaling]:
        if section.__name__ in (sys.argv[2:] or [section.__name__]):
            with tempfile.TemporaryDirectory() as folder:
                section(Path(sys.argv[1]).resolve(), Path(folder))
