"""Pages and projects of any size, with seeded figures."""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

FIELDS = ["cores", "memory", "disks", "iops", "ports"]
GROUP_MARKS = {"en": ",", "es": ".", "it": "."}

Rows = Iterable[list[str]]


def rows(count: int, columns: list[str], name: str = "Nova", mark: str = "") -> Iterator[list[str]]:
    """A header and `count` rows. The figures are the same for any name and grouping mark."""
    draw = random.Random(1)
    yield ["Name", *columns]
    for row in range(count):
        figures = (f"{draw.randrange(1, 99_999):,}".replace(",", mark) for _ in columns)
        yield [f"{name} {row} Pro", *figures]


def write_page(path: Path, table: Rows) -> Path:
    """Writes a row at a time, since a child process inherits this one's peak memory."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as page:
        for index, cells in enumerate(table):
            if path.suffix == ".html":
                opening, tag = ("<table>\n", "th") if index == 0 else ("", "td")
                line = "".join(f"<{tag}>{cell}</{tag}>" for cell in cells)
                page.write(f"{opening}<tr>{line}</tr>\n")
            else:
                delimiter = "|---" * len(cells) + "|\n" if index == 0 else ""
                page.write(f"| {' | '.join(cells)} |\n{delimiter}")
        page.write("</table>\n" if path.suffix == ".html" else "")
    return path


def project(folder: Path, count: int, pages: list[str], outputs: list[str] | None = None) -> Path:
    """A project of `count` records, which every page has. A page's folder is its language."""
    sources = []
    for page in pages:
        locale = page.split("/")[0]
        write_page(folder / "docs-src" / page, rows(count, FIELDS, mark=GROUP_MARKS[locale]))
        sources.append({"path": page, "locale": locale, "as_of": "2026-01-01"})

    fields = {field: {"type": "integer"} for field in FIELDS}
    schema: dict[str, object] = {"name": "sizes", "collections": {"sizes": {"fields": fields}}}
    if outputs:
        schema["outputs"] = outputs

    (folder / "docs-src/catalog.yaml").write_text(json.dumps(schema))
    (folder / "docs-src/sources.yaml").write_text(json.dumps(sources))
    (folder / "docs-src/vocabulary.yaml").write_text("collections:\n  sizes:\n    names: {}\n")
    return folder


def page_of_tables(path: Path, count: int) -> Path:
    """`count` small tables under headings, of which no two have the same labels."""
    draw = random.Random(1)
    with path.open("w") as page:
        for table in range(count):
            page.write(f"## Service {table}\n\n| Tier | Jobs of {table} | Users of {table} |\n")
            page.write("|---|---|---|\n")
            for tier in ("Free", "Team", "Large"):
                page.write(f"| {tier} | {draw.randrange(1, 999)} | {draw.randrange(1, 999)} |\n")
            page.write("\n")
    return path
