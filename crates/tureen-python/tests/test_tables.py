import io
import pickle
import random

import pandas
import polars
import pytest

import tureen

PAGE = """<p>Żurek</p><table><caption>Soups</caption>
<tr><th>Soup<th>Code<tr><td><a href=/m>Miso</a><sup>1</sup><td rowspan=2>007<tr><td>=Pho</table>"""


@pytest.fixture
def table():
    [table] = tureen.parse(PAGE).tables(without="sup")
    return table


def test_a_table_and_its_cells(table):
    assert table.rows == [["Soup", "Code"], ["Miso", "007"], ["=Pho", "007"]]
    assert (table.caption, table.header_rows, table.columns) == ("Soups", 1, ["Soup", "Code"])
    assert PAGE[slice(*table.span)] == str(table.node)
    assert table.cell(1, 0).node.select_one("a")["href"] == "/m"
    cell = table.cell(-1, -1)
    assert (cell.text, cell.row, cell.column, cell.rowspan, cell.colspan) == ("007", 1, 1, 2, 1)
    with pytest.raises(IndexError):
        table.cell(3, 0)
    assert pickle.loads(pickle.dumps(table)).rows == table.rows
    assert table.node.tables()[0].rows[1][0] == "Miso¹"
    assert table.node.document.tables("#other") == []


def test_records_csv_and_frames_keep_strings(table):
    records = [{"Soup": "Miso", "Code": "007"}, {"Soup": "=Pho", "Code": "007"}]
    assert table.records() == table.to_pandas().to_dict("records") == records
    assert table.to_polars().to_dicts() == records
    assert table.to_csv() == "Soup,Code\nMiso,007\n'=Pho,007\n"
    assert table.to_csv(raw_cells=True).endswith("\n=Pho,007\n")


def test_frames_with_no_rows():
    empty, header_only = tureen.parse("<table></table><table><th>a</table>").tables()
    assert empty.to_pandas().shape == empty.to_polars().shape == (0, 0)
    assert header_only.to_pandas().shape == (0, 1)
    assert header_only.to_polars().schema == {"a": polars.String}


def test_huge_spans_are_refused():
    with pytest.raises(tureen.LimitError, match=r"line 2: .*slots"):
        tureen.parse("\n<table><td colspan=1000 rowspan=65534>").tables()


def form_table(groups):
    """The standard's algorithm, step by step, on (name, rows of (text, colspan, rowspan))."""
    slots, height, y = {}, 0, 0
    for _, rows in sorted(groups, key=lambda group: group[0] == "tfoot"):
        growing = []
        for row in rows:
            height = max(height, y + 1)
            for text, columns in growing:
                slots.update({(it, y): slots.get((it, y), text) for it in columns})
            x = 0
            for text, colspan, rowspan in row:
                while (x, y) in slots:
                    x += 1
                columns = range(x, x + max(colspan, 1))
                height = max(height, y + max(rowspan, 1))
                for below in range(y, y + max(rowspan, 1)):
                    slots.update({(it, below): slots.get((it, below), text) for it in columns})
                if rowspan == 0:
                    growing.append((text, columns))
                x = columns.stop
            y += 1
        while y < height:
            for text, columns in growing:
                slots.update({(it, y): slots.get((it, y), text) for it in columns})
            y += 1
    width = max((x + 1 for x, _ in slots), default=0)
    return [[slots.get((x, y), "") for x in range(width)] for y in range(height)]


def test_random_tables_follow_the_standard():
    rng = random.Random(0)

    def some(make, *arguments):
        return [make(*arguments) for _ in range(rng.randint(0, 4))]

    def cell(can_grow):
        # Where a cell that grows overlaps another, the standard does not say which one shows.
        colspan = 1 if can_grow else rng.choice([0, 1, 1, 2, 3])
        return str(rng.randrange(1000)), colspan, rng.choice([1, 1, 2, 3, 1 - can_grow])

    for _ in range(2000):
        groups = some(lambda: (rng.choice(["tbody", "tfoot"]), some(some, cell, rng.randrange(2))))
        html = "<table>"
        for name, rows in groups:
            html += f"<{name}>"
            for row in rows:
                html += "<tr>" + "".join(f"<td colspan={c} rowspan={r}>{t}" for t, c, r in row)
        assert tureen.parse(html).tables()[0].rows == form_table(groups), html


def written_rows(rows):
    """Pandas drops empty rows, and joins the lines of a cell in its own way."""
    cells = (["".join(cell.split()).replace("\u200b", "") for cell in row] for row in rows)
    return [" | ".join(row).rstrip(" |") for row in cells if any(row)]


def test_real_tables_match_pandas(corpus):
    # Pandas takes the rows of nested tables, and text that does not show, for the table's own.
    plain = "table:has(td):not(:has(table, script, style, textarea, iframe, [style*=hidden]))"
    compared, different = 0, []
    for path in sorted((corpus / "pages").iterdir()):
        for table in tureen.parse(path.read_bytes()).tables(plain):
            if len(ours := written_rows(table.rows)) < 2:
                continue
            as_text = dict.fromkeys(range(len(table.columns)), str)
            options = {"converters": as_text, "thousands": None, "keep_default_na": False}
            # Without a header, every row comes back as data.
            html = table.node.outer_html.replace("<thead", "<tbody").replace("</thead", "</tbody")
            html = html.replace("<th", "<td").replace("</th", "</td")
            frames = pandas.read_html(io.StringIO(f"<div>{html}</div>"), **options)
            # It passes over a table that is hidden.
            for frame in frames:
                compared += 1
                if written_rows(frame.fillna("").values.tolist()) != ours:
                    different.append((path.name, table.node.line))
    assert (compared, different) == (58, [])
