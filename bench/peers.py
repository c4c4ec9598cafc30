"""The Python readers that the benchmark times beside Cotejo: `peers.py lxml|pandas|catalog FOLDER`.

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
            cells += sum(table.size for table in pandas.read_html(page, flavor="lxml", encoding="utf-8"))
        except ValueError:  # The page has no table.
            continue
    return cells


def catalog_cells(folder: Path) -> int:
    """Reads the tables of `docs-src/`, and does nothing with them."""
    import pandas

    tables = [table for page in folder.rglob("*.html") for table in pandas.read_html(page, flavor="lxml")]
    for page in folder.rglob("*.md"):
        blocks = re.findall(r"(?m)(?:^\|.*\n)+", page.read_text())
        tables += [pandas.read_csv(io.StringIO(block), sep="|", skiprows=[1]) for block in blocks]
    for page in folder.rglob("*.txt"):
        blocks = [block for block in page.read_text().split("\n\n") if block.count("\n") > 2]
        tables += [pandas.read_csv(io.StringIO(block), sep=" ", names=range(200)) for block in blocks]
    return sum(table.size for table in tables)


if __name__ == "__main__":
    print({"lxml": lxml_cells, "pandas": pandas_cells, "catalog": catalog_cells}[sys.argv[1]](Path(sys.argv[2])))
