use tureen::content::Markdown;
use tureen::{Document, Parser, Selector};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let written = |html: &str| Markdown::of(Document::parse(html).unwrap().root()).write();
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(html, expected)| (html, written(html), expected))
        .filter(|it| it.1 != it.2)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn text_is_escaped_only_where_it_must_be() {
    let unchanged = [
        "2 * 3 * 4",
        "snake_case_name and C:\\dir",
        "Name* and Email*",
        "see [1] (or [2])",
        "a < b > c & d, AT&T",
        "$5 or $6",
        "#1 is 1.5 ~ 2",
        "-4 | it`s",
        "https://a.example/x_y?a=1&b=2",
    ];
    check(&unchanged.map(|it| (it, it)));
    check(&[
        ("*not* _this_ `or` ~~that~~", r"\*not\* \_this\_ \`or\` \~\~that\~\~"),
        ("&lt;script>alert(1)&lt;/script>", r"\<script>alert(1)\</script>"),
        ("[a](b) &amp;copy; $x$ [^a]", r"[a\](b) \&copy; \$x\$ \[^a]"),
        ("1986. A year<br># a<br>- b<br>===", "1986\\. A year  \n\\# a  \n\\- b  \n\\==="),
        ("<h1>C #</h1>", r"# C \#"),
        ("Look!<a href=a>a</a>", r"Look\![a](a)"),
        ("https://a.example/*b*", r"https\://a.example/\*b\*"),
        ("a\u{1b}[2Jb", "a [2Jb"),
    ]);
}

#[test]
fn emphasis_parses() {
    check(&[
        ("a<b> b </b>c<i></i>", "a **b** c"),
        ("<b>a</b><strong>b</strong>", "**ab**"),
        ("<b><strong><i>a</i></strong></b>", "**_a_**"),
        ("<b>Note:</b>this", "<strong>Note:</strong>this"),
        ("<b>a&nbsp;</b>b", "**a**\u{a0}b"),
        ("<i><p>a<p>b</i>", "*a*\n\n*b*"),
        ("<b style='font-weight: normal'>a</b> <s>b</s>", "a ~~b~~"),
        ("10<sup>3</sup> 1<sup>st</sup> H<sub>2</sub>O", "10<sup>3</sup> 1st H<sub>2</sub>O"),
        ("<q>Hot</q> <ruby>漢<rp>(<rt>kan<rp>)</ruby>", "“Hot” 漢(kan)"),
    ]);
}

#[test]
fn lists() {
    check(&[
        ("<ul><li>a<ol start=9><li>b<li>c<br>d</ol></ul>", "- a\n\n  9. b\n  10. c  \n      d"),
        ("<ul><li><p>a<li><p>b</ul>", "- a\n\n- b"),
        ("<ul><li>a</li><ul><li>b</ul></ul><ul><li>c</ul>", "- a\n  - b\n\n* c"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
        ("<li><input type=checkbox checked> a<li><input type=checkbox>b", "- [x] a\n- [ ] b"),
        ("<ul><li><i class=icon></i><li>a</ul>", "- a"),
        ("<dl><dt>Pho<dd>A soup</dl>", "**Pho**\n\nA soup"),
        ("<details><summary>Salt?</summary>A pinch</details>", "**Salt?**\n\nA pinch"),
        ("<select><option>S<option>M </select>", "S, M"),
    ]);
}

#[test]
fn code_and_its_language() {
    check(&[
        ("<pre><code class='hljs language-js'>a\n\n b</code></pre>", "```js\na\n\n b\n```"),
        ("<div class=highlight-python><div class=highlight><pre>a", "```python\na\n```"),
        ("<pre class='brush: php; gutter: true'>```</pre>", "````php\n```\n````"),
        (
            "<div class=lang-en><pre><span class=lineno>1</span>a<button>Copy</button>",
            "```\na\n```",
        ),
        ("<pre><div>a</div><div><br></div><div>b</div></pre>", "```\na\n\nb\n```"),
        ("<table><tr><td class=linenos><pre>1</pre><td><pre>a</pre></table>", "```\na\n```"),
        ("<blockquote><pre>a&#13;&lt;b>\nc</pre>", "> ```\n> a<b>\n> c\n> ```"),
        ("<code>Vec&lt;<a href=t>T</a>></code> <kbd>`</kbd>", "`Vec<`[`T`](t)`>` `` ` ``"),
    ]);
}

#[test]
fn links_and_images() {
    check(&[
        ("<a href=' Java\tScript:alert(1)'>a</a> <a href='data:text/html,b'>b</a>", "a b"),
        ("<a href='a b(' title='\"c\"'>[d]</a>", r#"[\[d\]](a%20b\( "\"c\"")"#),
        ("<a href=https://a.example/>https://a.example/</a>", "<https://a.example/>"),
        ("<a href=/wiki/Leek_soup title='Leek soup'>it</a>", "[it](/wiki/Leek_soup)"),
        ("<a href=a><h2>b</h2><p>c</p></a>", "## [b](a)\n\n[c](a)"),
        ("<a href=a title=Feed><svg></svg></a><a href=b class=icon></a>", "[Feed](a)"),
        ("<h2>Pho<a href=#pho>¶</a></h2>", "## Pho"),
        ("<base href=https://a.example/b/><img src=../c alt=d>", "![d](https://a.example/c)"),
        ("<img src=blank.gif data-src=a><noscript><img src=a></noscript>", "![](a)"),
        ("<img src=blank.gif><noscript><img src=a></noscript>", "![](a)"),
        ("<img src=data:, srcset='a,1 300w, b 900w,c 600w'>", "![](b)"),
        ("<picture><source srcset='a, b 2x'><img alt=c></picture>", "![c](b)"),
        ("<img src=a width=1><img src=data:,x alt=b><img src=c class=emoji alt=🥣>", "![b]()🥣"),
    ]);
}

#[test]
fn tables_of_data_and_of_layout() {
    check(&[
        (
            "<table><caption>Soups<tr><th>a<th align=right>b<tr><td>x|y<td><p>1<p><code>|</code>",
            "Soups\n\n| a | b |\n| --- | --: |\n| x\\|y | 1<br>`\\|` |",
        ),
        (
            "<table><tr><td rowspan=2>a<td>b<td>c<tr><td colspan=2>d",
            "| | | |\n| --- | --- | --- |\n| a | b | c |\n| a | d | |",
        ),
        (
            "<table><tr><td><b>a</b><td>&nbsp;<td><b>b</b><tr><td><tr><td>1<td><td>2",
            "| **a** | **b** |\n| --- | --- |\n| 1 | 2 |",
        ),
        (
            "<table><tr><th colspan=1000 rowspan=65534>a<th>b<tr><td>c",
            "| a | b |\n| --- | --- |\n| c |",
        ),
        ("<table><tr><td><h1>a</h1><td>b<tr><td>c<td>d", "# a\n\nb\n\nc\n\nd"),
        ("<table role=presentation><tr><td>a<td>b<tr><td>c<td>d", "a\n\nb\n\nc\n\nd"),
        ("<table><tr><td>a<tr><td>b", "a\n\nb"),
    ]);
}

#[test]
fn mathematics() {
    let katex = "<span class=katex><span class=katex-mathml><math><semantics><mi>x</mi>\
        <annotation encoding=application/x-tex>x_1</annotation></semantics></math></span>\
        <span class=katex-html>x1</span></span>";
    let wikipedia = "<span class=mwe-math-mathml-inline style='display: none'><math alttext=a></math>\
        </span><img class=mwe-math-fallback-image-inline src=b alt='{\\displaystyle a}'>";
    check(&[
        (katex, "$x_1$"),
        (wikipedia, "$a$"),
        ("a <span class=MathJax_Preview>x</span><script type=math/tex>x^2</script>.", "a $x^2$."),
        ("<p><script type='math/tex; mode=display'>- a % b\n+ c</script>", "$$\n{}- a + c\n$$"),
        ("<span class='math inline'>\\(a&lt;b\\)</span>", "$a< b$"),
        (
            "<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>",
            "$\\frac{1}{x^{2}}$",
        ),
    ]);
}

#[test]
fn hidden_content_comes_only_on_request() {
    let page = "<body style=display:none>a <b hidden>b</b> <span style='color:red; DISPLAY : none \
        !important'>c</span><script>d</script><template>e</template>";
    let document = Document::parse(page).unwrap();
    assert_eq!(Markdown::of(document.root()).write(), "a");
    assert_eq!(Markdown::of(document.root()).hidden(true).write(), "a **b** c");
}

#[test]
fn selected_elements_are_written_once() {
    let document = Document::parse("<div>a<div>b<sup>1</sup></div></div>c<nav><div>d").unwrap();
    let [wanted, unwanted] = ["div", "sup, nav"].map(|it| Selector::parse(it).unwrap());
    let markdown =
        Markdown::of(document.root()).select(&wanted).without(document.select(&unwanted));
    assert_eq!(markdown.write(), "a\n\nb");
}

#[test]
fn plain_text_keeps_its_lines() {
    let document = Parser::new().fragment("plaintext").unwrap().parse("a\r\n<b>\n\nc\n").unwrap();
    assert_eq!(Markdown::of(document.root()).write(), "a  \n\\<b>\n\nc");
}
