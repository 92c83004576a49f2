import csv
import io
import zipfile
from contextlib import suppress
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from sokhan.errors import InputError
from sokhan.files import tables
from sokhan.files.tables import read_table


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table.csv"


def read(file, text=None):
    if text is not None:
        file.write_text(text, encoding="utf-8")
    rows = read_table(file, ["value"], ["aliases"]).rows
    return [(row.line, row.cells["value"], row.cells["aliases"]) for row in rows]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('value,aliases\n"No, Iran",007\n', 2),
        ("value;aliases\nNo, Iran;007", 2),
        ("sep=;\nvalue;aliases;\nNo, Iran;007;\n", 3),
        ('Our "cities, 2027\n\n Value \tALIASES\n  \nNo, Iran\t007\n', 5),
        ('id, aliases, value\n1, 007, "No, Iran" \n', 2),
        ('value,aliases\nvalue,aliases\n"No, Iran",007\n', 3),
    ],
)
def test_exports_read_alike(file, text, line):
    assert read(file, text) == [(line, "No, Iran", "007")]


def test_empty_cells_are_kept_and_blank_lines_are_not(file):
    assert read(file, "value,aliases\n\n,\nQom\n") == [(3, "", ""), (4, "Qom", "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("Tehran\nQom\n", ":1: found no header with the column 'value'"),
        ("value\nQom\nWashington, DC\n", ":3: this row has more cells"),
        ("value,alias\nQom,Ghom\n", "Did you mean 'aliases'"),
        ("value,Value\nQom,Ghom\n", "two columns"),
        ('value,note\nQom,"holy\nYazd,dry\n', ":2: cannot read this row"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(file, text, message):
    with pytest.raises(InputError, match=message):
        read(file, text)


def test_workbook_cells_read_as_they_are_shown(file):
    book = Workbook()
    sheet = book.create_sheet("Cities")
    for row in [["Our cities"], ["Value"], [7], [1.1], [12.0], [date(2027, 1, 2)], [time(8, 30)], ["No"]]:
        sheet.append(row)
    sheet["A3"].number_format, sheet["A4"].number_format, sheet["A20"].number_format = "000", "0.00", "0"
    book.save(file)
    assert [value for _, value, _ in read(file)] == ["007", "1.10", "12", "2027-01-02", "08:30", "No"]
    book.active.append(["value"])
    book.save(file)
    with pytest.raises(InputError, match="'Sheet' and 'Cities'"):
        read(file)


def test_damaged_and_oversized_tables_are_refused(file, monkeypatch):
    monkeypatch.setattr(tables, "MAX_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(tables, "MAX_ROWS", 2)
    for size, message in [(1000, "cannot be read as an xlsx"), (1001, "unpacks to over the limit")]:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("part.xml", " " * size)
        with pytest.raises(InputError, match=message):
            read(file)
    assert len(read(file, "value\na\nb\n")) == 2
    with pytest.raises(InputError, match="limit of 2 rows"):
        read(file, "value\na\nb\nc\n")


cells = st.text('ab قم0,;"|', min_size=1, max_size=6).map(lambda text: f"x{text}x")


@given(rows=st.lists(st.tuples(cells, cells), max_size=5), delimiter=st.sampled_from(",;\t"))
def test_what_a_csv_writer_writes_is_read_back(file, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("value", "aliases"), *rows])
    assert [row[1:] for row in read(file, text.getvalue())] == rows


@given(body=st.binary(max_size=40) | st.text('a,;"\n\r\t \0', max_size=40).map(str.encode))
def test_any_bytes_give_a_table_or_a_message(file, body):
    file.write_bytes(b"value,aliases\n" + body)
    with suppress(InputError):
        assert all(line > 1 for line, _, _ in read(file))
