"""A report as a CSV file: writing one, and reading it as any release or a spreadsheet has left it."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from ...engine.checks import brief
from ...game.seats import MAX_NAME
from ...storage.atomic import output_path, write_atomically
from ...storage.cells import as_text, as_typed
from ...storage.paths import FilePath, as_path
from .reports import Note, Report, Work, furthest

MAX_BYTES = 5_000_000

_COLUMNS = ("learner", "lesson", "title", "last_wrong", "stars", "attempts", "hints", "wrong", "seconds")
_NEEDED = ("learner", "lesson", "stars", "attempts", "hints")
_MOST_STARS = 3
_ROWS_ABOVE = 20  # the header may have a title and notes above it
_WHOLE = re.compile(r"([0-9]{1,9})(?:[.,]00?)?|([0-9]{1,3}[., '](?!000)[0-9]{3})")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


class Unreadable(ValueError):
    """A file holds no report, for the reason in its `note`."""

    def __init__(self, key: str, source: str, **facts: object) -> None:
        self.note = Note(key, {"file": source, **facts})
        super().__init__(self.note.in_words("en"))


def encode(report: Report) -> str:
    """The report as CSV. It begins with a byte-order mark, without which Excel garbles names."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for lesson, work in report.work.items():
        row = {"learner": report.learner, "lesson": lesson, "title": report.titles[lesson], **work._asdict()}
        writer.writerow({column: as_text(value) for column, value in row.items()})
    return f"\ufeff{text.getvalue()}"


def file_name(report: Report, number: int = 1) -> str:
    """A name that any file system takes, made from the learner's."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", report.learner))
    return "-".join(["results", *words])[:50] + (f"-{number}" if number > 1 else "") + ".csv"


def save(report: Report, path: FilePath) -> Path:
    """Writes a report to a `.csv` file, or into a folder under a free name, since a class may share it."""
    target = as_path(path)
    if target.is_dir():
        target = _reserve(target, report)
    elif target.suffix.lower() != ".csv":
        raise ValueError(f"path: {str(target)!r} is no folder, and not the name of a .csv file")
    write_atomically(output_path(target), encode(report).encode())
    return target.absolute()


def _reserve(folder: Path, report: Report) -> Path:
    numbers = count(1)
    while True:
        file = folder / file_name(report, next(numbers))
        try:
            file.touch(exist_ok=False)
        except FileExistsError:
            continue
        return file


def decode(data: bytes, source: str) -> list[Report]:
    """The report of each learner in a file. Raises `Unreadable`."""
    if source.lower().endswith(_WORKBOOKS):
        raise Unreadable("workbook", source)
    if len(data) > MAX_BYTES:
        raise Unreadable("too_large", source, most=MAX_BYTES // 10**6)
    try:
        text = data.decode(json.detect_encoding(data))
        text.encode()
    except UnicodeError:
        raise Unreadable("encoding" if b"learner" in data.lower() else "foreign", source) from None
    reports: dict[str, Report] = {}
    for line, row in _rows(text, source):
        learner, lesson, work = row["learner"][:MAX_NAME], row["lesson"], _work(row, source, line)
        report = reports.setdefault(learner, Report(source, learner, {}, {}))
        report.work[lesson] = furthest([work, report.work.get(lesson, work)])
        report.titles[lesson] = row.get("title", "")
    if not reports:
        raise Unreadable("empty", source)
    return list(reports.values())


def _rows(text: str, source: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yields the line and the cells of each row about a lesson."""
    delimiter, above, header = _header(text, source)
    places = {column: header.index(column) for column in _COLUMNS if column in header}
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in islice(reader, above + 1, None):
            filled = [cell for cell in cells if cell.strip()]
            if len(cells) <= max(places.values()):
                if len(filled) > 1:
                    raise Unreadable("broken", source, line=reader.line_num)
            elif any(cell.strip() for cell in cells[len(header) :]):
                raise Unreadable("broken", source, line=reader.line_num)
            elif _column_names(cells) != header:
                row = {column: as_typed(cells[place]).strip() for column, place in places.items()}
                if row["lesson"]:
                    yield reader.line_num, row
                elif row.get("title"):
                    raise Unreadable("broken", source, line=reader.line_num)
    except csv.Error:
        raise Unreadable("broken", source, line=reader.line_num) from None


def _header(text: str, source: str) -> tuple[str, int, list[str]]:
    """The delimiter, the number of rows above the header, and the columns' names."""
    if not text.strip():
        raise Unreadable("empty", source)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            for above, names in enumerate(map(_column_names, islice(reader, _ROWS_ABOVE))):
                if set(_NEEDED) <= set(names):
                    if twice := [column for column in _COLUMNS if names.count(column) > 1]:
                        raise Unreadable("column_twice", source, column=twice[0])
                    return delimiter, above, names
        except csv.Error:
            continue
    raise Unreadable("foreign", source)


def _column_names(cells: list[str]) -> list[str]:
    return ["_".join(cell.lstrip("\ufeff").strip('"').casefold().split()) for cell in cells]


def _work(row: dict[str, str], source: str, line: int) -> Work:
    """Whether it is solved is read from the stars, since spreadsheets translate `True` and `False`."""

    def number(column: str, most: int = 10**9) -> int:
        found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", row[column]))
        value = int(re.sub(r"\D", "", found[1] or found[2])) if found else most + 1
        if value > most:
            raise Unreadable("number", source, line=line, column=column, value=brief(row[column]))
        return value

    wrong, seconds = (number(column) if row.get(column) else None for column in ("wrong", "seconds"))
    stars, attempts, hints = number("stars", _MOST_STARS), number("attempts"), number("hints")
    return Work(stars, attempts, hints, wrong, seconds, row.get("last_wrong", ""))
