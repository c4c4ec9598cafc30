"""Measures `compare` on real tables: `bench/accuracy.py LOCALE=FOLDER LOCALE=FOLDER`.

It edits copies of the second folder. Recall: one digit is changed in each table, in five rounds. False alarms: only the
notation of figures is rewritten. With `--sample TREE`, it prints the warnings of the held-out half of TREE to be read.
"""

import hashlib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

COTEJO = os.environ.get("COTEJO", Path(__file__).resolve().parent.parent / "target/release/cotejo")
FIGURES = re.compile(r"[\d\s.,/%()x×:+-]*\d[\d\s.,/%()x×:+-]*([KMGT]i?B|[KMG]bps|[KM]|ms)?")
NUMBER = re.compile(r"(?<![\w.,])(?<!\d )([1-9]\d{0,2}([., ]\d{3})+|[1-9]\d{3,}|\d+[.,]\d\d?)(?!\d|[., ]\d|-\d\d-)")

Json = Any
Place = tuple[str, int, int]
Edit = Callable[[str, random.Random], str]


def cotejo(*arguments: object) -> Json:
    command = [str(part) for part in (COTEJO, *arguments, "--format", "json")]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def flagged(reference: str, locale: str, folder: Path) -> dict[Place, str]:
    """The worst severity at each cell of the folder."""
    found = cotejo("compare", reference, f"{locale}={folder}")["diagnostics"]
    places = ((place, one) for one in reversed(found) for place in one["locations"] if place["locale"] == locale)
    return {(os.path.relpath(at["path"], folder), at["line"], at["column"]): one["severity"] for at, one in places}


def change_digit(text: str, draw: random.Random) -> str:
    digit = draw.choice(list(re.finditer(r"\d", text)))
    return text[: digit.start()] + draw.choice("123456789".replace(digit[0], "")) + text[digit.end() :]


def change_notation(text: str, draw: random.Random) -> str:
    def rewrite(number: re.Match[str]) -> str:
        if re.fullmatch(r"\d+[.,]\d\d?", number[0]):
            return number[0].translate(str.maketrans(".,", ",."))
        grouped = f"{int(re.sub(r'[^0-9]', '', number[0])):,}"
        return grouped.replace(",", draw.choice([",", ".", "", " ", "\u00a0", "\u202f"]))

    return NUMBER.sub(rewrite, text)


def trial(reference: str, side: str, is_wanted: Callable[[str], bool], edit: Edit) -> list[str | None]:
    """The severity that each edited cell gets. Cells that are flagged anyway, or hold markup, are not edited."""
    locale, folder = side.split("=")[0], Path(side.split("=", 1)[1])
    before, tables, outcomes = flagged(reference, locale, folder), cotejo("extract", folder)["tables"], []
    for seed in range(5):
        with tempfile.TemporaryDirectory() as scratch:
            draw, copy, made = random.Random(seed), Path(scratch) / "copy", {}
            shutil.copytree(folder, copy, copy_function=shutil.copyfile)
            for table in tables:
                page = os.path.relpath(table["path"], folder)
                lines = (copy / page).read_text(encoding="utf-8-sig").split("\n")
                cells = [((page, cell["line"], cell["column"]), cell["text"]) for row in table["rows"] for cell in row]
                plain = [(at, text) for at, text in cells if lines[at[1] - 1][at[2] - 1 :].startswith(text)]
                edits = [(at, text, edit(text, draw)) for at, text in plain if is_wanted(text) and at not in before]
                if edits := [one for one in edits if one[1] != one[2]]:
                    (_, line, column), text, edited = one = draw.choice(edits)
                    lines[line - 1] = lines[line - 1][: column - 1] + edited + lines[line - 1][column - 1 + len(text) :]
                    (copy / page).write_text("\n".join(lines))
                    made[one[0]] = f"{text[:90]} -> {edited[:90]}"
            after = flagged(reference, locale, copy)
            outcomes += [after.get(place) for place in made]
            if os.environ.get("VERBOSE"):
                print(*(f"{after.get(at)}: {at} {what}" for at, what in made.items()), sep="\n", file=sys.stderr)
    return outcomes


def measure(reference: str, side: str) -> None:
    def is_figures(text: str) -> bool:
        return bool(FIGURES.fullmatch(text))

    def is_prose(text: str) -> bool:
        return bool(re.search(r"\d", text)) and not is_figures(text) and "://" not in text

    figures = trial(reference, side, is_figures, change_digit)
    print(f"changed digit in a cell of figures: {figures.count('warning')} of {len(figures)} warned of")
    prose = trial(reference, side, is_prose, change_digit)
    print(f"changed digit in any other cell: {len(prose) - prose.count(None)} of {len(prose)} warned of or noted")
    notation = trial(reference, side, is_figures, change_notation)
    print(f"changed notation: {len(notation) - notation.count(None)} of {len(notation)} warned of or noted")


def sample(tree: Path) -> None:
    """A page is held out if the SHA-256 of its lower-case path, within its locale, starts with an odd byte."""

    def is_held_out(path: str) -> bool:
        page = "/".join(Path(path).relative_to(tree).parts[1:]).lower()
        return hashlib.sha256(page.encode()).digest()[0] % 2 == 1

    found = [one for one in cotejo("compare", tree)["diagnostics"] if one["severity"] != "note"]
    held_out = [one for one in found if is_held_out(one["locations"][0]["path"])]
    for one in random.Random(1).sample(held_out, min(100, len(held_out))):
        print(one["code"], *(f"  {at['path']}:{at['line']} {at['text']!r}" for at in one["locations"][:3]), sep="\n")


if __name__ == "__main__":
    if sys.argv[1] == "--sample":
        sample(Path(sys.argv[2]))
    else:
        measure(sys.argv[1], sys.argv[2])
