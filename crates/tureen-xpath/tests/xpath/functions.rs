//! Functions, operators and conversions.

use crate::check;

#[test]
fn numbers_are_read_and_written_as_the_standard_says() {
    check(
        "",
        &[
            ("1 + 2 * 3 - -4 div 8", "7.5"),
            ("10 - 2 - 3", "5"),
            ("concat(5 mod 2, 5 mod -2, -5 mod 2)", "11-1"),
            ("concat(1 div 0, -1 div 0, 0 div 0, -0)", "Infinity-InfinityNaN0"),
            ("0.1 + .2", "0.30000000000000004"),
            ("1000000000000 * 1000000000000.", "1000000000000000000000000"),
            ("1 div 10000000", "0.0000001"),
            ("number(' \n-1.50 ') + number(true())", "-0.5"),
            (
                "concat(number('+1'), number('1e3'), number(''), number('.'), number('inf'))",
                "NaNNaNNaNNaNNaN",
            ),
            (
                "concat(round(2.5), round(-2.5), round(0.49999999999999994), round(0 div 0))",
                "3-20NaN",
            ),
            ("concat(1 div round(-0.2), round(1 div 0))", "-InfinityInfinity"),
            ("concat(floor(-1.5), ceiling(-1.5), ceiling(1.1))", "-2-12"),
        ],
    );
}

#[test]
fn comparisons() {
    check(
        "<p>1<p>2.0<i>2</i><b>x</b>",
        &[
            ("//p = 1 and //p != 1 and not(//u = 1) and not(//u != 1)", "true"),
            ("//p/text() = 2 and not(//p/text() = '2') and not(//p/text() = //i)", "true"),
            ("//p/text() >= //i and //p/text() < //i and not(//p/text() > //i)", "true"),
            ("//u = false() and //b = true() and //b > false()", "true"),
            ("//b != 1 and not(//b < 1) and not(//b >= 1)", "true"),
            ("'1.0' = 1 and '1.0' != '1' and 'x' = true() and '10' > '9'", "true"),
            ("3 > 2 > 1", "false"),
            ("1 = 2 = 0", "true"),
            ("1 or 0 and 0", "true"),
        ],
    );
}

#[test]
fn strings_count_characters() {
    check(
        "<p> a \n\t b&nbsp; c <script>d</script>",
        &[
            ("normalize-space(//p)", "a b\u{A0} c d"),
            ("//p[normalize-space() = normalize-space(.)][string-length() = 12][string()]", "p"),
            ("string-length('é🍲')", "2"),
            ("substring('é🍲xy', 2, 2)", "🍲x"),
            ("substring('12345', 1.5, 2.6)", "234"),
            ("substring('12345', 0, 3)", "12"),
            ("substring('12345', 4)", "45"),
            ("concat(substring('12345', 0 div 0, 3), substring('12345', 1, 0 div 0))", ""),
            ("substring('12345', -42, 1 div 0)", "12345"),
            ("substring('12345', -1 div 0, 1 div 0)", ""),
            ("substring('12345', -1 div 0)", "12345"),
            ("concat(substring-before('a=b=c', '='), '|', substring-after('a=b=c', '='))", "a|b=c"),
            (
                "concat(substring-before('a', 'x'), substring-after('a', 'x'), substring-after('b', ''))",
                "b",
            ),
            ("translate('--aéa--b', 'aé-aé', 'AÉ')", "AÉAb"),
            (
                "starts-with('ab', 'a') and contains('ab', '') and not(starts-with('ab', 'b'))",
                "true",
            ),
        ],
    );
}

#[test]
fn functions_of_nodes() {
    check(
        "<html lang=en-GB><p id=a>1<p id=b lang=''>2<p id=a xml:lang=de lang=de>3.5<i>b a</i>",
        &[
            ("count(//p) + sum(//p/text()) + sum(//u)", "9.5"),
            ("id(' b\na ')/text()", "'1' '2'"),
            ("id(//i)", "p#a p#b"),
            ("//p[lang('EN')]/text() | //i[lang('de')] | //*[lang('e')]", "'1' i"),
            ("//text()[number() = 2]", "'2'"),
            ("concat(position(), last())", "11"),
        ],
    );
}

#[test]
fn what_scrapers_add() {
    check(
        "<a id=a class='x\ty z' href=/A.PDF>Été 12</a><a id=b class=xy href=b.pdf>b</a>",
        &[
            ("//a[has-class('x')]", "a#a"),
            ("//a[has-class('z', 'x')][has-class('x y')]", "a#a"),
            ("//a[has-class('x', 'xy')] | //a[has-class('')]", ""),
            ("//a[ends-with(@href, '.pdf')]", "a#b"),
            ("concat(lower-case(//a), upper-case(//a))", "été 12ÉTÉ 12"),
            (r"//a[re:test(@href, '\.pdf$')]", "a#b"),
            (r"//a[re:test(@href, '\.pdf$', 'i')][matches(., '^\w+ \d+$')]", "a#a"),
            ("//a[matches(@href, concat('^', .))]", "a#b"),
            (r"re:replace('a1 b2', '(\w)(\d)', 'g', '\2é\1$1\\')", r"1éa$1\ 2éb$1\"),
            ("re:replace('aAa', 'A', 'i', '-')", "-Aa"),
            ("string-join(//a/@id, ', ')", "a, b"),
            ("concat(string-join(//a/@id), string-join(//u, '-'), string-join(1, '-'))", "ab1"),
            ("set:difference(//a, id('a'))", "a#b"),
            ("set:intersection(//*, id('a') | //@id)", "a#a"),
        ],
    );
}
