//! Text against `innerText`. Every expected value is what Chromium 156 gives with scripts off.

use tureen::{Document, Selector};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for &(markup, expected) in cases {
        assert_eq!(Document::parse(markup).unwrap().text(), expected, "{markup:?}");
    }
}

#[test]
fn blocks_and_spaces() {
    check(&[
        ("<div>on<b>io</b>n</div> stock", "onion\nstock"),
        (" a \t\n b <i> c </i> <i> </i> d ", "a b c d"),
        ("<p>a<p>b<div>c</div><h1>d</h1>", "a\n\nb\n\nc\nd"),
        ("a<div><div></div></div>b", "a\nb"),
        ("<ul><li>a<li>b<ol><li>c</ol></ul>", "a\nb\nc"),
        ("a&nbsp; b&#13;c&#12;d", "a\u{A0} b c\x0Cd"),
        ("日\n本", "日 本"),
        ("a<br> b <br><br>c<br>", "a\nb\n\nc\n"),
        ("a <hr> b", "a\nb"),
        ("a <q> b </q> c", "a  b  c"),
        ("a <slot> b </slot> c", "a b c"),
    ]);
}

#[test]
fn a_space_that_a_line_end_removes_leaves_no_line() {
    check(&[
        ("<p>a</p><img> <p>b</p>", "a\n\nb"),
        ("a<div><input> </div>b", "a\nb"),
        ("a<div><button></button>\n</div><div><svg></svg> </div>b", "a\nb"),
    ]);
}

#[test]
fn zero_width_spaces() {
    check(&[
        ("a&#x200b;\nb\n&#x200b;c &#x200b; d", "a\u{200B}b\u{200B}c \u{200B} d"),
        ("a<wbr>\nb\n<wbr>c <wbr> d", "ab c d"),
        ("<wbr> a <wbr>", "a"),
    ]);
}

#[test]
fn preformatted() {
    check(&[
        ("<pre>\n a\n\n b <b> c </b>\n</pre>d", " a\n\n b  c \n\nd"),
        ("<pre>a <nobr> b  c </nobr>\n<nobr> d</nobr></pre>", "a  b c \nd"),
        ("<pre><table><td>a  b</table></pre>", "a b"),
        ("<!doctype html><pre><table><td>a  b<td nowrap>c  d</table></pre>", "a  b\tc d"),
        ("<xmp> a  b</xmp><listing>c  d</listing><plaintext> e  f", " a  b\nc  d\n e  f"),
    ]);
}

#[test]
fn hidden() {
    check(&[
        ("<title>t</title><style>s</style>a<script>b</script><template>c</template>", "a"),
        ("a <span hidden>b</span> c", "a c"),
        ("a <span hidden=until-found>b</span> c", "a b c"),
        ("a <div popover>b</div> c", "a c"),
        ("a <input type=hidden> b <embed> c", "a b c"),
        ("a <noscript> b </noscript> c", "a b c"),
        ("a <datalist><option>b</datalist> c", "a c"),
    ]);
}

#[test]
fn replaced_and_boxed() {
    check(&[
        ("a <img alt=b> c <input value=d> e", "a  c  e"),
        ("a <textarea> b </textarea> c", "a  c"),
        ("a <button> b </button> c", "a b c"),
        ("a <iframe>b</iframe> c <embed src=d> e", "a  c  e"),
        ("a <video>b</video> c <audio>d</audio> e <audio controls>f</audio> g", "a  c e  g"),
        ("a <meter>b</meter> c", "a  c"),
        ("a <canvas> b </canvas> c", "a b c"),
        ("a <object> b </object> c", "a b c"),
    ]);
}

#[test]
fn out_of_flow() {
    check(&[
        ("a <img align=left> b", "a \nb"),
        ("a <input type=image align=right> b", "a \nb"),
        ("a <table align=right><td> b </table> c", "a \nb\nc"),
        ("a<table align=left></table> b", "a\n b"),
        ("<div>a <table align=left><td>b</table></div>c", "a\nb\nc"),
        ("a <dialog open> b </dialog> c <dialog>d</dialog>", "a \nb\nc"),
        ("<fieldset> a <legend> b </legend> c <legend>d</legend></fieldset>", "a \nb\nc\nd"),
    ]);
}

#[test]
fn details() {
    check(&[
        ("a <details> b <summary>c</summary><summary>d</summary></details> e", "a\nc\ne"),
        ("<details open> a <summary>b</summary> c <summary>d</summary></details>", "a \nb\nc\nd"),
        ("a <details>b</details> c", "a\nc"),
    ]);
}

#[test]
fn tables() {
    check(&[
        ("<table> <tr> <td> a <td>b <tr><th>c<td></table>", "a\tb\nc\t"),
        ("<table><caption>a</caption><tr><td>b<td><p>c</p><tr><td>d</table>", "a\nb\t\n\nc\n\n\nd"),
        ("<table><tfoot><tr><td>a<tbody><tr><td>b<thead><tr><td>c</table>", "a\nb\nc"),
        ("<table><tr><td>a<td hidden>b<tr hidden><td>c</table>d", "a\nd"),
        ("<table><td>a<col><td>b</table>", "a\n\nb"),
        ("<table><td>a<table><td>b<td>c</table><td>d</table>", "a\nb\tc\n\td"),
    ]);
}

#[test]
fn options() {
    check(&[
        (
            "a <select> b <option> c  d <optgroup label=e> f <option>g<option hidden>h</select> i",
            "a \nc d\ng\nh\n i",
        ),
        ("<select><option label=a>b<div>c</div><script>d</script></select>", "bc"),
        ("<select><button>a</button><p><option>b</select>", "b"),
        ("a <select></select> b", "a  b"),
        ("a <option> b <b>c</b> </option> d", "a\nb c\nd"),
    ]);
}

#[test]
fn ruby() {
    check(&[
        ("a <ruby>b<rp>(</rp><rt>c</rt><rp>)</rp></ruby> d", "a bc d"),
        ("a<ruby>b<div>c</div>d</ruby>", "abcd"),
        ("<pre><ruby>a\nb</ruby></pre>", "a b"),
    ]);
}

#[test]
fn svg() {
    check(&[
        ("a <svg> b <title>c</title><text> d <tspan>e</tspan></text></svg> f", "a \nd e\n f"),
        ("a<svg><path/></svg>b", "ab"),
        ("<svg><defs><text>a</text></defs><pattern><text>b</text></pattern></svg>", "a\nb"),
        ("a <svg display=none><text>b</text></svg> c", "a c"),
        ("<svg><text visibility=hidden>a</text><text xml:space=preserve>b  c</text></svg>", "b  c"),
        ("a<svg><defs><g><foreignObject>b</foreignObject></g></defs></svg>c", "ac"),
        ("<svg><foreignObject><p>a</p>b</foreignObject></svg>", "a\n\nb"),
        ("<svg><switch><g requiredExtensions=x /><text>a</text><text>b</text></switch></svg>", "a"),
    ]);
}

#[test]
fn mathml() {
    check(&[
        (
            "a <math><mi>x</mi><mo>+</mo><mi mathvariant=normal>y</mi><mi>sin</mi></math> b",
            "a \n𝑥\n+\ny\nsin\n b",
        ),
        ("a <math display=block><mi><b>h</b></mi></math> b", "a\nℎ\nb"),
        ("<math><mtext>a<b>b</b>c</mtext></math>", "a\nb\nc"),
        ("<math><semantics><mn>1</mn><annotation>a</annotation></semantics></math>", "1"),
        (
            "<math><mphantom><mn>1</mn></mphantom><maction><mn>2</mn><mn>3</mn></maction></math>",
            "2",
        ),
        (
            "<math><mtable><mtr><mtd>a</mtd><mtd>b</mtd></mtr><mtr><mtd>c</mtd></mtr></mtable></math>",
            "a\tb\nc",
        ),
    ]);
}

#[test]
fn one_element() {
    let cases = [
        ("a<b id=x> b </b>c", " b "),
        ("a <b id=x> b </b> c", "b "),
        ("<div id=x><p>a</p><p>b</p></div>c", "a\n\nb"),
        ("<table><tr id=x><td>a<td>b<tr><td>c</table>", "a\tb"),
        ("<table><td id=x>a<td>b</table>", "a"),
        ("<title id=x> a  b </title>", " a  b "),
        ("<div hidden><p id=x> a <br> b</div>", " a  b"),
        ("a<div id=x><img> </div>b", ""),
    ];
    let selector = Selector::parse("#x").unwrap();
    for (markup, expected) in cases {
        let document = Document::parse(markup).unwrap();
        assert_eq!(document.select_one(&selector).unwrap().text(), expected, "{markup:?}");
    }
}
