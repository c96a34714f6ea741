import io
import pickle
import tracemalloc
import zipfile
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import GroupKFold

from esik import DataError, hash_split, read_table
from esik.inputs.ids import group_codes
from esik.tables.columns import read_categories
from esik.tables.files import delimited
from esik.tables.files.cells import factorize_bytes
from esik.tables.files.numerals import refuse_stray_cells
from esik.tables.files.splitting import split_evenly

HEADER = "kod;yaş;boy;şehir;sonuç\n"
BODY = "0042;34;1,75;İzmir;Evet\n0043;51;1,8;Muğla;Hayır\n0044;28;;İzmir;Hayır\n0045;45;1,62;Ağrı;Evet\n"
TEXT = HEADER + BODY
CLEAN = {
    "kod": ["0042", "0043", "0044", "0045"],
    "yaş": [34, 51, 28, 45],
    "boy": [1.75, 1.8, None, 1.62],
    "şehir": ["İzmir", "Muğla", "İzmir", "Ağrı"],
    "sonuç": ["Evet", "Hayır", "Hayır", "Evet"],
}
ROWS = [list(CLEAN), *map(list, zip(*CLEAN.values(), strict=True))]


def read(text, **options):
    table = read_table(text.encode() if isinstance(text, str) else text, **options)
    return {name: [None if v != v else v for v in column.tolist()] for name, column in table.items()}


def column(*cells, **options):
    return read("x;y\n" + "".join(f"{cell};1\n" for cell in cells), **options)["x"]


def workbook(merge=None, **pages):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd.mm.yyyy"}) as book:
        for name, rows in pages.items():
            sheet = book.add_worksheet(name)
            if merge:
                sheet.merge_range(merge, "")
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("separator", [";", "\t", ",", "|"])
def test_encodings_and_separators(encoding, separator):
    text = TEXT.replace(",", ".") if separator == "," else TEXT
    assert read(text.replace(";", separator).replace("\n", "\r\n").encode(encoding)) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + TEXT,
        "Hasta listesi, 2026\n\n" + TEXT,
        "Hasta listesi;;;;\nTarih:;01.02.2026;;;\n;;;;\n" + TEXT,
        "Kimlik;Ölçümler;;Öteki;\n" + TEXT,
        "kod;Ölçümler;;şehir;sonuç\n;yaş;boy;;\n" + BODY,
        HEADER + ";yıl;(m);;\n" + BODY,
        HEADER + BODY.replace("\n", ";\n"),
        ";" + TEXT.replace("\n", "\n;;\n \n;"),
        TEXT.replace(";", " ; "),
        TEXT.replace("\n", "\r"),
        TEXT.replace("İzmir", '"İzmir"').replace(";", "; "),
        TEXT.replace("0044", HEADER + "0044"),
        TEXT + "Toplam;158;5,17;;\n",
        TEXT + ";;;;\nGENEL TOPLAM:;158;;;\nOrtalama;39,5;1,72;;\n\nKaynak: anket\n",
        TEXT + ";158;;;\n",
        TEXT + "TOPLAM;158;-;3 il;Evet: 2\n",
        TEXT + "Ortalama;39,5;;;\nSS;10,4;;;\nMin;28;;;\nMaks;51;;;\n",
        TEXT + "\n;1: erkek;;;\n1=evet 0=hayır;;;;\n",
        TEXT.replace("0044", "Ara toplam;2;;;\n0044") + "Ara toplam;2;;;\nGenel toplam;4;;;\n",
        TEXT.replace("0044", ";85;;Batı Toplam;\n0044") + ";73;;Doğu Toplam;\n;158;;Genel Toplam;\n",
        TEXT.replace("0044", "Subtotal;85;3,55;;\n0044"),
        "\ufeff" + TEXT.replace("0044", "\ufeff" + HEADER + "0044"),
        f"```csv\n{TEXT}```\n",
        TEXT + "Toplam tutar;158;;;\nStandart sapma;10,4;0,09;;\n",
        HEADER + "no;yaş (yıl);metre;il adı;evet/hayır\n" + BODY,
        HEADER + "Code;Age;Height;City;Outcome\nKodunuz?;Kaç yaşındasınız?;Boyunuz?;İliniz?;Sonuç?\n" + BODY,
        HEADER + ";;ayakkabısız;;\n" + BODY,
        TEXT + "=====\nDipnotlar\n1 - Boy ayakkabısızdır.\n2) Yaş 2026 yılına göredir.\n",
        HEADER + ";-;-;;\n" + BODY,
        HEADER + ";10^3/µL;cm;il;\n" + BODY,
        TEXT.replace("0044", "Kontrol grubu;;;;\n0044"),
        TEXT.replace("0042", "KADINLAR\n0042").replace("0044", "\nERKEKLER\n" + HEADER + "0044"),
        TEXT.replace("0044", ";;2. dönem;;\n0044"),
        TEXT.replace("0044", "\n;;;Doğu illeri;\n0044"),
        TEXT + "\nHazırlayan:;Ali Can;;;\nTarih:;01.02.2026;;;\n",
        TEXT.replace("İzmir", "I\u0307zmir\u00a0").replace("0045", "0045\0"),
    ],
)
def test_a_file_as_people_lay_it_out_is_the_same_table(text):
    assert read(text) == CLEAN


def test_it_says_what_it_did_in_either_language():
    table = read_table(("Liste\n" + TEXT + "0046;30;1,7;Ağrı;EVET\nTotal;188;;;\n").encode(), lang="tr")
    assert table.notes("en") == [
        "Skipped (above the header): row 1.",
        "Skipped (a total or a note): row 8.",
        "Column 'sonuç': 'EVET' was read as 'Evet'.",
    ]
    assert "'EVET' yerine 'Evet'" in repr(pickle.loads(pickle.dumps(table)))
    assert table.take(table["yaş"] > 40).lines.tolist() == [4, 6]
    assert table.complete("boy", "şehir").lines.tolist() == table.complete().lines.tolist() == [3, 4, 6, 7]
    assert table.columns_info["boy"] == ("number", 1, {})
    assert table.columns_info["sonuç"] == ("text", 0, {"Evet": 3, "Hayır": 2})


@pytest.mark.parametrize(("typed", "meant"), [("yas", "'Yaş'"), ("S100B", "'S100B .serum, µg/L.'")])
def test_a_slip_in_a_name_gets_the_nearest_column(typed, meant):
    table = read_table("Boy;Yaş;S100B (serum, µg/L)\n170;40;2\n180;50;3\n".encode(), lang="tr")
    assert table["YAŞ"] is table["Yaş"]
    with pytest.raises(KeyError, match=f"olabilir mi: {meant}\\?"):
        table.complete(typed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Uzun başlık " * 9 + "\na;b\n1,5;2\n", {"a": [1.5], "b": [2]}),
        ("Liste\n\nboy\n1,75\n1,8\n", {"boy": [1.75, 1.8]}),
        ("Kaynak:;Anket\nTarih:;01.02.2026\n\na;b\n1;7\n4;2\n5;5\n", {"a": [1, 4, 5], "b": [7, 2, 5]}),
        ("boy\n1,75\n1,8\n", {"boy": [1.75, 1.8]}),
        ("il;2024;2025\nVan;7;3\nMuş;5;9\n", {"il": ["Van", "Muş"], "2024": [7, 5], "2025": [3, 9]}),
        ("a;b\nevet;x\nhayır;y\n", {"a": ["evet", "hayır"], "b": ["x", "y"]}),
        (",a,a\n0,1,2\n1,3,5\n", {"(1)": [0, 1], "a": [1, 3], "a (3)": [2, 5]}),
        ("a,b\n1,x;y\n2,y;z\n", {"a": [1, 2], "b": ["x;y", "y;z"]}),
        ('a;"b\nc"\n1;"x\ny"\n2;5" disk\n', {"a": [1, 2], "b c": ["x y", '5" disk']}),
        ("a;b\nyok;Evet\n5;Evet\n7;Hayır\n", {"a": ["yok", "5", "7"], "b": ["Evet", "Evet", "Hayır"]}),
        ("a;b\n6;Parsiyel\n5;Parsiyel\n7;Total\n", {"a": [6, 5, 7], "b": ["Parsiyel", "Parsiyel", "Total"]}),
        ("a;b\nTotal;1\nKısmi;0\nTotal;1\n", {"a": ["Total", "Kısmi", "Total"], "b": [1, 0, 1]}),
        ("a;b\nYok;1\nSubtotal;1\nYok;0\n", {"a": ["Yok", "Subtotal", "Yok"], "b": [1, 1, 0]}),
        ("a;b\nEva;4\nAli;3\nMax;5\n", {"a": ["Eva", "Ali", "Max"], "b": [4, 3, 5]}),
        ("ad;hasta\nEce;hasta\nCan;değil\n", {"ad": ["Ece", "Can"], "hasta": ["hasta", "değil"]}),
        ("=1+1;<img src=x>\n=2+2;3\n", {"=1+1": ["=2+2"], "<img src=x>": [3]}),
        ("a;b\n-;-\n1;2\n-;-\n3;5\n", {"a": [None, 1, None, 3], "b": [None, 2, None, 5]}),
        ("a;b\n%35;₺2\n#YOK;#N/A\n", {"a": [0.35, None], "b": [2, None]}),
    ],
)
def test_unusual_tables_lose_nothing(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,75", "12.500,5", "27.629", "950"], [1.75, 12500.5, 27629, 950]),
        (["12,500.5", "27,629", "1,234,567"], [12500.5, 27629, 1234567]),
        (["1,75", "1.80", "1,755"], [1.75, 1.8, 1.755]),
        (["0.125", "27.629"], [0.125, 27.629]),
        (["27,629", "31,500"], [27.629, 31.5]),
        (["%35", "12,5%", "-%4"], [0.35, 0.125, -0.04]),
        (["₺27.629", "950 TL", "-₺1.200"], [27629, 950, -1200]),
        (["−3,5", "(12,5)", "7-", "+2", "1\u00a0234,5", ",5"], [-3.5, -12.5, -7, 2, 1234.5, 0.5]),
        (["1,5E-03", "2e+5", "729,5264952072858"], [0.0015, 2e5, 729.5264952072858]),
        (["1", "", "-", "NA", "#YOK", "#N/A", "#SAYI/0!", "n/a", "?"], [1] + [None] * 8),
        (["0042", "117"], ["0042", "117"]),
        (["1234567890123456789", "1234567890123456788"], ["1234567890123456789", "1234567890123456788"]),
        (["01.02.2026", "13.2.2026", ""], [date(2026, 2, 1), date(2026, 2, 13), None]),
        (
            ["1 Şub 2026", "31-Jan-2026", "9 ARALIK 2026"],
            [date(2026, 2, 1), date(2026, 1, 31), date(2026, 12, 9)],
        ),
        (["1/31/2026", "2/1/2026"], [date(2026, 1, 31), date(2026, 2, 1)]),
        (["01/02/2026", "03/04/2026"], ["01/02/2026", "03/04/2026"]),
        (["2026-02-01 9:30"], [datetime(2026, 2, 1, 9, 30)]),
        (["29.02.2024 23:59:58.25", "#YOK"], [datetime(2024, 2, 29, 23, 59, 58, 250000), None]),
        (["1969-12-31", "2026-02-01T09:30:07"], [datetime(1969, 12, 31), datetime(2026, 2, 1, 9, 30, 7)]),
        *(
            ([cell], [cell])
            for cell in ("29.02.2026", "2026-13-01", "0.1.2026", "1.1.2026 24:00", "1 abc 2026")
        ),
        (["DOĞRU", "YANLIŞ"], [True, False]),
        (["var", "yok", "None", "-", "#YOK"], ["var", "yok", "None", None, None]),
        (["+", "-", "++", ""], ["+", "-", "++", None]),
        (["EU", "NA", "AS", ""], ["EU", "NA", "AS", None]),
        (["Evet", "EVET", "evet ", "Evet", "HAYIR", "Hayır"], ["Evet"] * 4 + ["Hayır"] * 2),
        (["İzmir", "izmir", "No", "NO"], ["İzmir", "İzmir", "No", "No"]),
        (["Hayır", "HayÄ±r", "Hayýr", "Hay\ufffdr", "Evet"], ["Hayır"] * 4 + ["Evet"]),
        (["Åland", "Öland", "Þór", "Úr"], ["Åland", "Öland", "Þór", "Úr"]),
        (["%35", "%40", "45"], ["%35", "%40", "45"]),
    ],
)
def test_cells(cells, expected):
    assert column(*cells) == expected


@settings(max_examples=40)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_any_float_comes_back_to_the_last_bit(values):
    assert column(*(repr(value).replace(".", ",") for value in values), decimal=",") == values


def test_long_decimals_are_rounded_as_python_rounds_them(monkeypatch):
    monkeypatch.setattr("esik.tables.files.cells._AT_ONCE", 1500)
    rng = np.random.default_rng(0)
    cells = [
        f"{value:.{places}f}"
        for value, places in zip(rng.lognormal(0, 4, 5000), rng.integers(10, 21, 5000), strict=True)
    ]
    cells += ["9.999999999999999000", "0.00000000000000000000000123456789012345678", "1" * 30 + ".5"]
    assert column(*cells) == list(map(float, cells))


@pytest.mark.parametrize("cells", [["27.629", "950"], ["27,629", "950"], ["1.805", "1,75", "1,62"]])
def test_a_number_that_could_be_two_is_asked_about(cells):
    with pytest.raises(DataError, match=f"'x' has '{cells[0]}' in row 2") as caught:
        column(*cells)
    assert (caught.value.column, caught.value.setting, caught.value.choices) == ("x", "decimal", (",", "."))
    low, high = sorted(column(*cells, decimal={"x": mark})[0] for mark in ",.")
    assert high == round(1000 * low)


def test_another_column_settles_the_decimal_mark():
    assert read("x;y\n27.629;1,5\n950;2\n")["x"] == [27629, 950]
    assert read("x;y\n27.629;1.5\n950;2\n")["x"] == [27.629, 950]


@pytest.mark.parametrize("text", ["x,y\n$3.499,1\n$2.899,2\n", "x;y\n₺34,215;1,5\n₺35,108;2\n"])
def test_a_price_with_three_decimals_is_not_taken_for_thousands(text):
    with pytest.raises(DataError, match="a number with three decimals"):
        read(text)
    assert read("x,y\n₺3.499,1.5\n")["x"] == read("x;y\n$3,499;1,5\n")["x"] == column("€3.499") == [3499]


def test_short_codes_are_asked_about():
    with pytest.raises(DataError, match=r"'x' sütununda.*'AA', 'Aa', 'aa'") as caught:
        column("AA", "Aa", "aa", lang="tr")
    assert (caught.value.column, caught.value.setting) == ("x", "kinds")
    assert [len(set(column("AA", "Aa", "aa", kinds={"x": kind}))) for kind in caught.value.choices] == [1, 3]


def test_a_kind_can_be_corrected():
    assert column("1", "2", "-", kinds={"x": "text"}) == ["1", "2", None]
    assert column("07", "34", kinds={"X ": "number"}) == [7, 34]
    with pytest.raises(DataError, match="'12kg'"):
        column("70", "12kg", kinds={"x": "number"})
    with pytest.raises(DataError, match="'dün', which is no clear date"):
        column("dün", kinds={"x": "date"})
    with pytest.raises(DataError, match="'z', which is not a column"):
        column("1", kinds={"z": "text"})


@pytest.mark.parametrize("cell", ["12kg", "<5", "07", "yok"])
def test_a_stray_cell_among_numbers_is_named(cell):
    table = read_table(("x;y\n" + "".join(f"{x};1\n" for x in [*range(10, 60), cell, 61])).encode())
    assert f"{cell!r} in row 52" in table.notes()[0]
    with pytest.raises(DataError, match=repr(cell)):
        refuse_stray_cells(table.columns_info["x"].levels, "x")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (HEADER, "no rows"),
        (BODY, "Row 1 holds values"),
        ("a,b\n1.5,2\n1,5,3\n4,4\n", "Row 3 has more cells"),
        (TEXT.replace("Muğla", '"Muğla'), "Row 3 opens a quotation mark"),
        (b"%PDF-1.7\n1 0 obj", "not a table"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
        (bytes(range(256)), "not a table"),
    ],
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        read(content)


PEOPLE = "Ali;70;1,8\nEce;55;1,6\nCan;81;1,7\n"
ANSWERS = "Evet;az\nHayır;çok\nEvet;çok\n" * 3


@pytest.mark.parametrize("n", [1, 3000])
@pytest.mark.parametrize(
    ("first", "between", "second"),
    [
        ("ad;kilo;boy\n" + PEOPLE, "\n", "ürün;fiyat\nçay;5\nsu;2\n"),
        ("ad;kilo;boy\n" + PEOPLE, "", "ürün;fiyat;adet\nçay;5;1\nsu;2;4\n"),
        ("ad;kilo;boy\n" + PEOPLE, "\nTablo 2\n", "ad;boy;kilo\nSu;1,5;48\n"),
        ("ad;kilo;boy\n" + PEOPLE, "\n", "ad;2024;2025\nSu;47;48\n"),
        ("ad;kilo;boy\n" + PEOPLE, "\n", "il;bölge;nüfus;alan\n" + "Van;Doğu;11;19\nMuş;Doğu;4;8\n" * 9),
        ("ad;kilo;boy\n" + PEOPLE, "\n", "değişken;anlamı\nkilo;sabah tartısı\nboy;ayakkabısız\n"),
        ("ad;il;kilo\nAli;Van;70\nEce;Muş;55\nCan;Van;81\n", "", "sıra;tarih\n1;1.2.2026\n2;3.2.2026\n"),
        ("sigara;spor\n" + ANSWERS, "\n", "ad;kilo;boy\n" + PEOPLE * 9),
        (TEXT, "\n", "Evet;2\nHayır;2\n"),
        ("sigara;spor\n" + ANSWERS, "\n", "il;bölge\nVan;Doğu\nMuş;Doğu\n"),
    ],
)
def test_a_second_table_is_refused_by_its_row(first, between, second, n):
    header, _, body = first.partition("\n")
    above = f"{header}\n{body * n}{between}"
    for lang, words in {
        "en": "Row {} seems to begin a second table",
        "tr": "{}. satır ikinci bir tablo",
    }.items():
        with pytest.raises(DataError, match=words.format(above.count("\n") + 1)):
            read(above + second, lang=lang)


@pytest.mark.parametrize(
    "row", ["Su;;", "Su;yok;yok", "Su;<40;<1,4", "Su;NA;-", "\nSu;48;1,5", "\nSu;;1,5", "Su;tartılmadı;1,5"]
)
def test_a_case_with_few_values_is_no_label_and_no_header(row):
    for before, after in (("", PEOPLE), (PEOPLE, PEOPLE)):
        text = f"ad;kilo;boy\n{before}{row}\n{after}"
        assert "Su" in read(text)["ad"]
        assert "Su" in read(text.replace("\n", "\r\r\n"))["ad"]


@pytest.mark.parametrize("second", ["Name;Weight", "Adınız nedir?;Kaç kilosunuz?"])
def test_a_second_row_of_names_over_names_and_numbers_is_no_case(second):
    with pytest.raises(DataError, match=r"Row 2 .* a second row of names"):
        read(f"ad;kilo\n{second}\nAli;70\nEce;55\nCan;81\n")


@pytest.mark.parametrize("second", ["günde;", ";haftalık"])
@pytest.mark.parametrize("body", [ANSWERS, "Evet;7\nHayır;3\nEvet;4\n" * 3])
def test_a_second_name_for_one_of_two_columns_is_no_case(second, body):
    assert read(f"sigara;spor\n{second}\n{body}") == read(f"sigara;spor\n{body}")


@pytest.mark.parametrize("above", ["", "sigara;\n;spor\n"])
def test_a_row_of_levels_is_no_header(above):
    with pytest.raises(DataError, match="no row above it names the columns"):
        read(above + ANSWERS + "Hayır;az\n")


def test_a_row_that_only_speaks_of_a_total_is_kept_and_named():
    table = read_table("yorum;y\nİyi;4\nAra toplam yanlış;1\nKötü;2\nToplam;9\nGüzel;5\n".encode())
    assert table["y"].tolist() == [4, 1, 2, 9, 5]
    assert table.notes()[0].endswith("(delete it if it is a total): rows 3, 5.")


def test_a_first_or_last_case_with_gaps_is_kept():
    assert read("ad;kilo;boy\nSu;yok;\n" + PEOPLE)["ad"][0] == "Su"
    assert len(read("yorum;y\nÇok iyi;1\nKötü;0\nBu ürünü bir daha almayı hiç ama hiç düşünmem;\n")["y"]) == 3


def test_each_section_may_end_in_its_own_statistics():
    foot = "Ortalama;68,7;1,7\nMax;81;1,8\n"
    assert read(f"ad;kilo;boy\n{PEOPLE}{foot}\n{PEOPLE}{foot}") == read("ad;kilo;boy\n" + PEOPLE * 2)
    grades = "Good;1\nAverage;2\nPoor;3\nAverage;4\n"
    assert read(f"grade;x\n{grades}\n{grades}") == read("grade;x\n" + grades * 2)


def test_a_level_or_a_word_that_comes_again_begins_no_table():
    assert read("hasta;yaş\nhasta;40\ndeğil;51\nhasta;33\n\nhasta;62\n")["yaş"] == [40, 51, 33, 62]
    absent = "Su;girmedi;raporlu\n"
    assert read(f"ad;kilo;boy\n{(PEOPLE + absent) * 2}{PEOPLE}")["ad"].count("Su") == 2


def test_units_may_come_again_with_the_header():
    page = HEADER + ";yıl;m;;\n" + BODY
    assert read(page * 3) == read(HEADER + BODY * 3)


def test_a_word_alone_among_names_is_told_from_a_label_or_named():
    def notes(first, second):
        return read_table(f"ad;kilo;boy\n{first}{PEOPLE}{second}\n{PEOPLE.upper()[:11]}".encode()).notes()[0]

    assert notes("Kadınlar;;\n", "Erkekler;;") == "Skipped (a section's label): rows 2, 6."
    assert notes("", "Deney grubu;;") == "Skipped (a section's label): row 5."
    assert notes("", "Deniz;;").endswith("(delete it if it is a label): row 5.")


@pytest.mark.parametrize("n", [1, 300])
@pytest.mark.parametrize("encodings", [("utf-8", "cp1254"), ("cp1254", "utf-8"), ("utf-8-sig", "cp1254")])
@pytest.mark.parametrize("added", ["0046;30;1,7;Muş;Evet\n", "0046;30;1,7;Şile;Evet\n"])
def test_a_file_in_two_encodings_is_refused_by_its_rows(encodings, added, n):
    data = (HEADER + BODY * n).encode(encodings[0]) + added.encode(encodings[1])
    rows = (4 * n + 2, 1) if encodings[0] == "cp1254" else (1, 4 * n + 2)
    with pytest.raises(DataError, match="row {} has letters in UTF-8, and row {} in another".format(*rows)):
        read(data)


def test_workbooks(tmp_path):
    path = tmp_path / "tez.XLSX"
    path.write_bytes(
        workbook(Kapak=[["Tez"]], Veri=[["Liste"], [], *ROWS, ["Toplam", 158]], Ek=[["a"], [1]], Sayfa2=[])
    )
    table = read_table(path)
    assert read(path) == CLEAN
    assert (table.sheet, table.sheets, table.lines[0]) == ("Veri", ["Kapak", "Veri", "Ek"], 4)
    assert read(path, sheet="Ek") == read(path, sheet=2) == {"a": [1]}
    with pytest.raises(DataError, match="no sheet 'Yok'") as caught:
        read(path, sheet="Yok")
    assert caught.value.choices == ("Kapak", "Veri", "Ek")
    assert read_table(workbook(Sayfa1=ROWS, Sayfa2=ROWS, Sayfa3=[])).sheets == ["Sayfa1", "Sayfa2"]


def test_workbook_cells_keep_their_meaning():
    rows = [
        ["grup", "x", "gün", "var"],
        ["A", 27.629, date(2026, 2, 1), True],
        [None, "1,5", "02.02.2026", False],
        ["B", 950, None, True],
    ]
    assert read(workbook(merge="A2:A3", Veri=rows)) == {
        "grup": ["A", "A", "B"],
        "x": [27.629, 1.5, 950],
        "gün": [date(2026, 2, 1), date(2026, 2, 2), None],
        "var": [True, False, True],
    }


def test_an_old_excel_workbook():
    assert read(Path(__file__).with_name("patients.xls")) == CLEAN | {"gün": [date(2026, 2, 1)] * 4}


def test_an_open_document_sheet():
    def cell(value, merging=""):
        kind = f'"float" office:value="{value}"' if isinstance(value, float) else '"string"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind} {merging}>{text}</table:table-cell>"

    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    rows = [
        cell("grup") + cell("boy"),
        cell("A", 'table:number-rows-spanned="2"') + cell(1.75),
        "<table:covered-table-cell/>" + cell(1.8),
    ]
    body = f'<table:table-row table:number-rows-repeated="3">{margin}</table:table-row>'
    body += "".join(f"<table:table-row>{margin}{row}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Veri">{body}</table:table>')
    assert read(file.getvalue()) == {"grup": ["A", "A"], "boy": [1.75, 1.8]}


def test_files_past_a_limit_are_refused():
    swollen, far = io.BytesIO(workbook(Veri=ROWS)), io.BytesIO()
    with zipfile.ZipFile(swollen, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 21_000_000)
    with xlsxwriter.Workbook(far) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "a")
        sheet.write("XFD1048576", 1)
    for content in (swollen.getvalue(), far.getvalue(), b"a\n" + b"1\n" * 2_100_000):
        with pytest.raises(DataError, match=r"too large\. The limits are 2 million rows"):
            read_table(content)


@pytest.mark.parametrize(
    ("row", "is_quick"),
    [
        ("0046;30;1.7; AĞRI ;Evet", True),
        ('0046;30;-;"Van; Merkez";Evet', True),
        (";;;;\n" + HEADER.strip(), True),
        ("0046;30;1,7;Afyonkarahisar merkez ilçesi;Evet", True),
        ('0046;30;1,7;"Van\r\nMuş; Ağrı\n";Evet', True),
        ('0046;30;1,7;"""Van"" ili";""', True),
        ('0046;30;1,7;5" disk;3" disk', False),
        ('0046;30;1,7;"Van" ili;Evet', False),
        ('0046;30;1,7;"Van\rMuş";Evet', False),
        ('0046;30;1,7; " Van " ;Evet', True),
        (f"0046;30;1,7;{'Muş' * 30};Evet", True),
        ("0046;30", False),
    ],
)
def test_long_files_are_read_as_short_ones_are(row, is_quick, monkeypatch):
    middle = BODY * 300 + row + "\r\n" + BODY * 300
    assert (split_evenly(middle.encode(), "utf_8", ";", 1) is not None) == is_quick
    data = ("Liste\n" + HEADER + BODY * 100 + middle + BODY * 100 + "\nToplam;1\n").encode("cp1254")
    quick = read_table(data), read(data)
    monkeypatch.setattr(delimited, "_END_BYTES", len(data))
    slow = read_table(data), read(data)
    assert (quick[1], quick[0].notes()) == (slow[1], slow[0].notes())
    assert quick[0].lines.tolist() == slow[0].lines.tolist()


def test_an_open_quote_swallows_no_rows_in_a_long_file():
    middle = BODY.replace("Muğla", '"Muğla').replace("Ağrı", 'Ağrı"')
    with pytest.raises(DataError, match="Row 1203 opens a quotation mark"):
        read(HEADER + BODY * 300 + middle + BODY * 300)


@pytest.mark.parametrize("n", [1, 5000])
@pytest.mark.parametrize("last", ["z", '"z'])
def test_an_open_quote_swallows_no_rows_of_two_cells(last, n):
    rows = "1,a\n2,b\n" * n
    with pytest.raises(DataError, match=f"Row {2 * n + 2} opens a quotation mark"):
        read(f'no,söz\n{rows}3,"x\n4,y\n5,{last}\n{rows}')


@pytest.mark.parametrize("n", [1, 5000])
@pytest.mark.parametrize(
    "pair", ['";41;0\n";52;1\n', 'Van;"41;0\nVan;52";1\n'], ids=["ditto marks", "strays"]
)
def test_two_quotation_marks_join_no_two_rows(pair, n):
    rows = "Van;30;1\nMuş;33;0\n" * n
    with pytest.raises(DataError, match=f"Row {2 * n + 2} opens a quotation mark"):
        read(f"il;yaş;y\n{rows}{pair}{rows}")


@pytest.mark.parametrize("n", [1, 5000])
def test_prose_over_several_lines_is_one_cell_and_is_named(n):
    rows = "1,a\n2,b\n" * n
    table = read_table(f'no,söz\n{rows}3,"İyi.\nUcuz, hafif, sağlam, 1,5 kg." \n{rows}'.encode())
    assert table["söz"][2 * n] == "İyi. Ucuz, hafif, sağlam, 1,5 kg."
    assert table.notes() == [f"A cell in quotation marks takes in the next lines: row {2 * n + 2}."]


def test_factorize_bytes_finds_what_sorting_finds():
    cells = np.strings.add(b"customer no. ", np.random.default_rng(0).integers(3000, size=9000).astype("S11"))
    distinct, codes = factorize_bytes(cells)
    assert np.array_equal(distinct[codes], cells)
    assert np.array_equal(np.sort(distinct), np.unique(cells))


@pytest.mark.parametrize("long", ["yok", "ölçülemedi, " * 9])
def test_cells_named_as_gaps_are_gaps_in_their_column_alone(long):
    rows = [["x", "y"], *([cell, 999] for cell in [70.5, "12kg", 999, " 12KG ", long, 81])]
    gaps = {"x": ["12kg", 999.0, long]}
    for file in ("".join(f"{x};{y}\n" for x, y in rows).encode(), workbook(data=rows)):
        assert read(file, gaps=gaps) == {"x": [70.5, None, None, None, None, 81], "y": [999] * 6}
        assert read_table(file, gaps=gaps).notes()[-1].endswith("): 4.")


@pytest.mark.parametrize("listed", [[999, 99.9], ["999", "99,9"], np.array([999.0, 99.9])])
def test_a_number_named_as_a_gap_is_one_however_it_is_written(listed):
    cells = ["999,00", "999", "99,90", "999,000", "9,99", "9.990"]
    assert column(*cells, gaps={"x": listed}, decimal=",") == [None, None, None, None, 9.99, 9990]


IDS = [f"Kx-{number % 9000}" for number in range(11_000)]


def among_many(cells, encoding="utf-8", **options):
    """A table whose first column holds these cells at its head, in its middle and at its foot."""
    rows = ["Kx-0", *cells, *IDS[:5500], *cells, *IDS[5500:], *cells, "Kx-0"]
    text = "id;y\n" + "".join(f"{cell};{row % 2}\n" for row, cell in enumerate(rows))
    return read_table(text.encode(encoding), **options)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1254"])
@pytest.mark.parametrize(
    ("cells", "expected", "kind"),
    [
        (["KX-150", "Kx  1", "Işıl Çağrı", "€’", "Nuri", "ş" * 20], None, "U"),
        (["\u00a0Ali\u00a0Can\u00a0", '" Su "', '"""a"" ""b"""'], ["Ali Can", "Su", '"a" "b"'], "U"),
        (['"a\r\nb"', '"c\nd\n"'], ["a\r\nb", "c\nd"], "U"),
        (["-", "+"], None, "U"),
        (["-", "–", "#BÖL/0!", "\u00a0", "", "NA", "Şu"], [None] * 6 + ["Şu"], "O"),
        (["ş" * size for size in (15, 16, 31, 32, 33, 64, 900)], None, "O"),
    ],
)
def test_cells_that_seldom_repeat_are_kept_as_written(cells, expected, kind, encoding):
    table = among_many(cells, encoding)
    found, n = table["id"].tolist(), len(cells)
    assert found[1 : n + 1] == found[n + 5501 :][:n] == found[-n - 1 : -1] == (expected or cells)
    assert found[n + 1 :][:5500] == IDS[:5500]
    assert table["id"].dtype.kind == kind
    assert len(table.complete().lines) == len(found) - found.count(None)
    assert "spellings were not merged" in table.notes()[-1]


def test_letters_of_any_length_in_bytes_keep_their_rows():
    cells = ["Жанна", "a😀ş€", "名前", "😀" * 10]
    assert among_many(cells)["id"][5505:5510].tolist() == [*cells, "Kx-5500"]


@pytest.mark.parametrize("last", ["Kx-7", "Kx-7" * 20])
def test_many_ids_serve_as_groups_whatever_their_spelling(last):
    table = among_many(["KX-150", "kx-150.", last])
    ids, n_people = table["id"], 9000 + (last != "Kx-7")
    assert len(list(GroupKFold(3).split(ids, groups=ids))) == 3
    assert pd.DataFrame(table)["id"].tolist() == ids.tolist()
    assert group_codes(ids).max() + 1 == len(read_categories(ids, "id").levels) == n_people
    assert len(set(among_many(["KX-150", "kx-150.", last], kinds={"id": "text"})["id"])) == n_people
    with pytest.raises(DataError, match="differ only in case"):
        hash_split(ids)


def test_garbled_letters_are_mended_among_many_names():
    assert set(among_many(["Ayşe", "AyÅŸe"])["id"][1:3]) == {"Ayşe"}


def test_one_very_long_cell_widens_no_other():
    tracemalloc.start()
    table = among_many(["uzun " * 40_000 + "söz"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sorted(map(len, table["id"]))[-4:] == [7, 200_003, 200_003, 200_003]
    assert peak < 30_000_000


def test_a_wide_table_keeps_each_column_apart():
    columns = [["1,5", "-2"], ["0042", "7"], ["01.02.2026", ""], ["3", "40"], ["1e-30", "2,5E+3"], ["a", "b"]]
    rows = [[f"x{place}" for place in range(120)], *zip(*columns * 20, strict=True)]
    expected = [[1.5, -2], ["0042", "7"], [date(2026, 2, 1), None], [3, 40], [1e-30, 2500], ["a", "b"]]
    assert list(read("".join(";".join(row) + "\n" for row in rows)).values()) == expected * 20


def test_the_odd_cell_is_named_and_not_its_neighbours():
    for cell in ("%4", "yok"):
        table = read_table(("x;y\n" + "".join(f"{x};1\n" for x in [5, cell, *range(6, 3000)])).encode())
        assert f"{cell!r} in row 3" in table.notes()[0]


@pytest.mark.parametrize(
    ("gaps", "words"), [([9], "a dict"), ({"boy": "12kg"}, "a list"), ({"kilo": [9]}, "not a column")]
)
def test_gaps_in_another_form_are_refused(gaps, words):
    with pytest.raises(ValueError, match=words):
        read(TEXT, gaps=gaps)
