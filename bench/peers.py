"""The Python scripts that the benchmark times beside Cotejo: `peers.py JOB FOLDER`.

Each job imports only what it needs, since starting up is part of what is timed.
"""

import io
import re
import sys
from pathlib import Path


def lxml_cells(folder: Path) -> int:
    from lxml import html

    pages = (html.fromstring(page.read_bytes()) for page in folder.rglob("*.html"))
    return sum(len([cell.text_content() for cell in page.iter("td", "th")]) for page in pages)


def pandas_cells(folder: Path) -> int:
    import pandas

    cells = 0
    for page in folder.rglob("*.html"):
        try:
            cells += sum(
                table.size for table in pandas.read_html(page, flavor="lxml", encoding="utf-8")
            )
        except ValueError:  # The page has no table.
            continue
    return cells


def catalog_cells(folder: Path) -> int:
    """Reads the tables of `docs-src/`, and does nothing with them."""
    import pandas

    tables = [
        table for page in folder.rglob("*.html") for table in pandas.read_html(page, flavor="lxml")
    ]
    for page in folder.rglob("*.md"):
        blocks = re.findall(r"(?m)(?:^\|.*\n)+", page.read_text())
        tables += [pandas.read_csv(io.StringIO(block), sep="|", skiprows=[1]) for block in blocks]
    for page in folder.rglob("*.txt"):
        blocks = [block for block in page.read_text().split("\n\n") if block.count("\n") > 2]
        tables += [
            pandas.read_csv(io.StringIO(block), sep=" ", names=range(200)) for block in blocks
        ]
    return sum(table.size for table in tables)


def reconcile(folder: Path) -> int:
    """Reads one table in three languages, checks that they agree, and writes it as JSON."""
    import pandas

    tables = []
    for page in sorted(folder.rglob("*.html")):
        group, point = ",." if page.parent.name == "en" else ".,"
        [table] = pandas.read_html(page, flavor="lxml", thousands=group, decimal=point)
        tables.append(table.set_index("Name"))

    if not all(table.equals(tables[0]) for table in tables):
        sys.exit("the pages disagree")
    tables[0].to_json(folder.parent / "pandas.json", orient="index")
    return len(tables[0])


JOBS = {
    "lxml": lxml_cells,
    "pandas": pandas_cells,
    "catalog": catalog_cells,
    "reconcile": reconcile,
}

if __name__ == "__main__":
    print(JOBS[sys.argv[1]](Path(sys.argv[2])))
