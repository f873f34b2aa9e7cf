use tureen::content::{Table, selected_tables, tables};
use tureen::{Document, Selector};

/// Rows are parted by `/` and cells by `,`.
fn grid(table: &Table<'_>) -> String {
    table.rows().map(|row| row.collect::<Vec<_>>().join(",")).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn check(content: &str, expected: &str, header_rows: usize) {
    let document = Document::parse(format!("<table>{content}</table>")).unwrap();
    let table = tables(document.root()).remove(0).unwrap();
    assert_eq!((&*grid(&table), table.header_rows()), (expected, header_rows));
}

#[test]
fn the_header_takes_in_no_data() {
    check("<thead><tr><th>a<tr><td>b<tr><td>c", "a/b/c", 1);
    check("<thead><tr><th>a<tr><th>b", "a/b", 2);
    check("<tr><th>a<th>b<tr><th colspan=2>g<tr><td>c<td>d", "a,b/g,g/c,d", 1);
}

#[test]
fn spans() {
    check("<tr><td rowspan=2>a<td colspan=' 2px'>b<tr><td>c", "a,b,b/a,c,", 0);
    check("<tr><td colspan=0 rowspan=-1>a<td colspan=x>b", "a,b", 0);
    check("<tbody><tr><td rowspan=0>a<td>b<tr><td>c<tbody><tr><td>d", "a,b/a,c/d,", 0);
    check("<tbody><tr><td rowspan=2>a<td>b<tbody><tr><td>c", "a,b/a,/c,", 0);
    check("<tr><td>a<td rowspan=2>b<tr><td colspan=3>c", "a,b,/c,b,c", 0);
    check("<col span=3><tr><td>a<tr>", "a,,/,,", 0);
    check("", "", 0);
}

#[test]
fn headers_come_first_and_footers_last() {
    check("<tfoot><tr><td>c<tbody><tr><td>b<thead><tr><td>a", "a/b/c", 1);
    check("<tr><td><th>a<tr><th>b<th>c<tr><th>d<td>e", ",a/b,c/d,e", 2);
    check("<tr><th>a<td><tr><th>b<td>c", "a,/b,c", 0);
    check("<tr><th>a<tr><th>b", "a/b", 1);
}

#[test]
fn cells_are_what_a_reader_sees() {
    check("<tr><td> a<br>b <td>0<b>07</b><script>x</script><td>&nbsp;", "a\nb,007,", 0);
    check("<tr><td><span style=display:none>9</span>a<i hidden>b</i><td><p>c<p>d", "a,c\n\nd", 0);
    check("<tr hidden><td>a<tr><td hidden>b<td style=visibility:hidden>c<td>d", ",d", 0);
}

#[test]
fn a_superscript_or_subscript_makes_no_other_number() {
    let cases = [
        ("10<sup>24</sup>", "10²⁴"),
        ("10<sup> <b>&minus;</b>3 </sup>g", "10 ⁻³ g"),
        ("$4<sup>99</sup>", "$4⁹⁹"),
        ("12<sup><a href=#note>3</a></sup>", "12³"),
        ("1<sup>1</sup>/<sub>2</sub>", "1¹/₂"),
        ("2<sup>n</sup> 10<sup>2.5</sup> x<sub>i+1</sub>", "2^n 10^(2.5) x_(i+1)"),
        ("10<sup>10<sup>2</sup></sup>", "10^(10²)"),
        ("12<sup>[3]</sup> 1<sup>st</sup> 2<sup>e</sup>", "12[3] 1st 2e"),
        ("$4<sup>.99</sup><sup></sup> Pho<sup>®</sup>", "$4.99 Pho®"),
        ("1<sup><table><td>2</table></sup>", "1\n2"),
    ];
    for (cell, expected) in cases {
        check(&format!("<tr><td>{cell}<td>5"), &format!("{expected},5"), 0);
    }
}

#[test]
fn nested_tables_are_tables_of_their_own() {
    let page = "<div><table id=a><tr><td>a<table><tr><td>b<td>c</table><td>d<sup>1</sup></table>";
    let document = Document::parse(page).unwrap();
    let view = document.without(&Selector::parse("sup").unwrap());
    let grids = |selector| {
        let found = selected_tables(&view, document.select(&Selector::parse(selector).unwrap()));
        found.into_iter().map(|it| grid(&it.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(grids("div, table"), ["a\nb\tc,d", "b,c"]);
    assert_eq!(grids("#a"), ["a\nb\tc,d"]);
}

#[test]
fn columns_have_different_names() {
    let page = "<table><caption> Soups </caption><thead><tr><th rowspan=2>A<th colspan=2>Price<th><th>A\
        <th>A.1<tr><th>low<th>high";
    let document = Document::parse(page).unwrap();
    let table = tables(document.root()).remove(0).unwrap();
    assert_eq!(table.caption(), Some("Soups"));
    assert_eq!(table.column_names(), ["A", "Price low", "Price high", "3", "A.2", "A.1"]);
    assert_eq!(table.cell(0, 2).map(|it| (it.rows(), it.columns())), Some((0..1, 1..3)));
}

#[test]
fn huge_spans_are_refused_and_cost_no_other_table() {
    let many_slots = "<table><td colspan=1000 rowspan=65534></table>";
    let much_text = format!("<table><td colspan=1000 rowspan=900>{}</table>", "a".repeat(100));
    let document = Document::parse(format!("{many_slots}{much_text}<table><td>a")).unwrap();
    let [first, second, third] = tables(document.root()).try_into().unwrap();
    assert_eq!(first.clone().unwrap_err().span(), Some(0..many_slots.len()));
    assert!(first.unwrap_err().to_string().contains("1000000 more"));
    assert!(second.unwrap_err().to_string().contains("16 MiB"));
    assert_eq!(grid(&third.unwrap()), "a");
}
