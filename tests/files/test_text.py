from pathlib import Path

import pytest

from sokhan.errors import InputError
from sokhan.files.text import MEGABYTE, decode, read_text


@pytest.mark.parametrize(
    ("text", "language", "encoding"),
    [
        ("value\nتهران\n", "fa", "utf-8"),
        ("value\nتهران\n", "fa", "utf-8-sig"),
        ("value\nتهران\n", "fa", "utf-16"),
        ("value\nقم\n", "fa", "cp1256"),
        ("value\nطبس مسینا\n", "en", "utf-8"),
        ("value\nxقx\n", "en", "utf-8"),
        ("value\nSão Paulo\n", "en", "cp1252"),
    ],
)
def test_text_comes_back_as_it_was_typed(text, language, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), Path("f"), language) == text


def test_a_binary_file_is_refused():
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(64), Path("old.xls"))


def test_another_languages_code_page_is_refused():
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode("value\nتهران\nمشهد\nاصفهان\n".encode("cp1256"), Path("f"), "en")


def test_a_missing_file_names_its_nearest_neighbour(tmp_path):
    (tmp_path / "cities.csv").touch()
    with pytest.raises(InputError, match=r"Did you mean 'cities\.csv'"):
        read_text(tmp_path / "citys.csv", MEGABYTE)


def test_the_size_limit_is_exact(tmp_path):
    file = tmp_path / "big.txt"
    file.write_bytes(b"abc\n" * (MEGABYTE // 4))
    assert len(read_text(file, MEGABYTE)) == MEGABYTE
    file.write_bytes(file.read_bytes() + b"a")
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_text(file, MEGABYTE)
