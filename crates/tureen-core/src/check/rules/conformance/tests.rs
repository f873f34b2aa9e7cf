//! Each case is some markup and the codes that it gets, with the default rules on as well.

use super::{
    children, content_models, forms, id_references, mathml, normalization, skeleton, table_model,
};
use crate::check::{Checker, Group, Rule, Severity};
use crate::tests::growth::assert_linear;
use crate::tests::soup::soups;
use crate::{Dialect, Document, Parser};

fn checker() -> Checker {
    let families = [
        children::RULES,
        content_models::RULES,
        forms::RULES,
        id_references::RULES,
        mathml::RULES,
        normalization::RULES,
        skeleton::RULES,
        table_model::RULES,
    ];
    families.concat().into_iter().fold(Checker::new(), Checker::enable)
}

/// A line of `cases` is markup, ` => ` and the codes; or only markup, if that is fine.
fn assert_codes(dialect: Dialect, before: &str, cases: &str) {
    let mut failures = String::new();
    for case in cases.lines().map(str::trim).filter(|it| !it.is_empty()) {
        let (html, expected) = case.split_once(" => ").unwrap_or((case, ""));
        let document = Parser::new().dialect(dialect).parse([before, html].concat()).unwrap();
        let codes: Vec<_> = checker().check(&document).iter().map(|it| it.code()).collect();
        if codes.join(" ") != expected {
            failures += &format!("\n{case}, but got {codes:?}");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

fn assert_in_body(cases: &str) {
    assert_codes(Dialect::Html, "<!doctype html><title>Soup</title><body>", cases);
}

#[test]
fn transparent_elements_hold_what_their_parents_may() {
    assert_in_body("
        <div><a href=a><p>a</p></a></div>
        <span><a href=a><ins><div>a</div></ins></a></span> => element-not-allowed
        <span><my-card><div>a</div></my-card></span> => element-not-allowed
        <details><summary><a href=a><h2>a</h2></a></summary></details>
        <figure><a href=a><figcaption>a</figcaption></a></figure> => element-not-allowed
        <select><div><option>a</option></div><optgroup label=a><legend>a</legend></optgroup></select>
        <select><div><span>a</span></div></select> => element-not-allowed
        <span><object><div>a</div></object></span> => element-not-allowed
        <template><details></details><picture> </picture></template>
        <template><details>a</details></template> => missing-child
        <table><tr><td>a</td></tr><tr is=vue:row></tr></table>
        <ul><template><div>a</div></template><script></script></ul>
    ");
}

#[test]
fn one_cause_gives_one_diagnostic() {
    assert_in_body(
        "
        <ul><div><li>a</li><li>b</li></div></ul> => element-not-allowed
        <div><li>a</li><li>b</li></div> => element-not-allowed
        <picture><span><source srcset=a type=b><img></span></picture> => element-not-allowed
        <a href=a><a href=b>c</a></a> => misplaced-element
        <a href=a><table><tr><td><a href=b>c</a></table></a> => forbidden-descendant
        <form><form></form></form> => misplaced-element
        <h1><h2>a</h2></h1> => misplaced-element
        <table><tr><td>a</td></tr><div>b</div></table> => misplaced-in-table
        <div><td>a</td></div> => misplaced-element
        <select><input></select> => element-not-allowed
        <select><option>a<select></select></option></select> => forbidden-descendant
        <ul><font>a</font></ul> => obsolete-element
        <ul><item>a</item></ul> => unknown-element
        <svg><div>a</div></svg> => misplaced-element
        <main><main>a</main></main> => forbidden-descendant
        <label for=a><input id=b></label> => ambiguous-label
        <p><div>a</div><ul></ul></p> => already-closed
        <p><title>a</title> => metadata-in-body
        <div><ul><li>a</li><p>b</p></div> => unclosed-element
    ",
    );
}

#[test]
fn attributes_decide_what_is_allowed() {
    assert_in_body(
        "
        <a href=a><input type=hidden><img><video></video></a>
        <a href=a><input></a> => forbidden-descendant
        <button><span tabindex=0>a</span></button> => forbidden-descendant
        <button><a>a</a></button>
        <canvas><input type=checkbox><textarea></textarea></canvas> => forbidden-descendant
        <video src=a><source src=b></video> => element-not-allowed
        <select size=3><button>a</button></select> => element-not-allowed
        <select><option label=a value=b>c</select> => text-not-allowed
        <link rel='stylesheet preload' href=a><meta itemprop=a content=b>
        <link rel=icon href=a> => metadata-in-body
        <form aria-label=a><main>b</main></form> => forbidden-descendant
        <form><div><my-app><main>b</main></my-app></div></form><main hidden></main>
        <a href=a><img ismap></a><a><img ismap></a> => missing-ancestor
        <selectedcontent></selectedcontent> => missing-ancestor
    ",
    );
}

#[test]
fn children_come_in_their_order() {
    assert_in_body(
        "
        <dl><dt>a<dt>b<dd>c<dt>d<dd>e</dl>
        <dl>&#10;<div><dt>a<dd>b</div></dl>
        <dl><dd>a</dl> => missing-child
        <dl><dt>a<dd>b</dd><div><dt>a<dd>b</div></dl> => misordered-child
        <dl><div><dt>a<dd>b<dt>c<dd>d</div></dl> => misordered-child
        <figure>a<figcaption>b</figcaption></figure>
        <figure>a<figcaption>b</figcaption>c</figure> => misordered-child
        <fieldset><input><legend>a</legend></fieldset> => misordered-child
        <hgroup><p>a<h1>b</h1><p>c</hgroup>
        <hgroup><h1>a</h1><h2>b</h2></hgroup> => repeated-element
        <video><track><source></video> => misordered-child
        <table><tfoot><tr><td>a<tbody><tr><td>b</table> => misordered-child
        <ruby>a<rt>b</rt>c<rp>(<rt>d<rp>)</ruby>
        <ruby>a<rt>b</rt>c</ruby> => missing-child
        <ruby>a<rp>(</rp><rt>b</rt></ruby> => missing-child
        <select><optgroup><option>a</select> => missing-child
        <iframe>a</iframe> => text-not-allowed
    ",
    );
}

#[test]
fn tables_cover_their_grid() {
    assert_in_body(
        "
        <table><tr><td rowspan=0>a<td>b<tr><td>c<tr><td>d</table>
        <table><tr><td rowspan=2>a<td rowspan=3>b<td>c<tr><td>d<tr><td>e<td>f</table>
        <table><thead><tr><td rowspan=2>a<tbody><tr><td>b</table> => table-gap
        <table><tr><td rowspan=2>a<tr></table> => table-gap
        <table><tr><td>a<td colspan=2>b<tr><td colspan=2>c<td>d</table>
        <table><col></table> => table-gap
        <table><colgroup span=2><tr><td>a</table> => wrong-row-width
        <table><tr><td colspan=x>a<tr><td>b<td>c</table>
        <table><tr><th id=a>a</table><table><tr><td headers=a>b</table> => wrong-target
    ",
    );
}

#[test]
fn controls_and_references() {
    assert_in_body("
        <input autofocus><dialog><input autofocus></dialog><p popover><input autofocus>
        <dialog></dialog><input autofocus><input autofocus> => exclusive-attribute
        <details name=a open><summary>a</summary></details><details name=a open><summary>b</summary></details> => exclusive-attribute
        <select multiple><option selected>a<option selected>b</select>
        <select required></select> => missing-placeholder-option
        <select required size=2><option>a</select>
        <select required><optgroup label=a><option value=''>a</select> => missing-placeholder-option
        <video><track default><track kind=chapters default></video>
        <label>a<input type=hidden><input></label>
        <label for=a>a</label><my-field id=a></my-field>
        <label for=a>a</label><template><input id=a></template> => missing-target
        <label for=a>a</label><input :id=name>
        <output for='a b'></output><input id=a> => missing-target
        <button popovertarget=a>a</button><p id=a> => wrong-target
        <img usemap=#a><map name=a></map><map name=a></map> => shadowed-element
    ");
}

#[test]
fn drawings_and_formulas() {
    assert_in_body(
        "
        <svg><title>a</title><a><path/></a><text><a><tspan>b</tspan></a></text></svg>
        <svg><foreignObject><p>a</p><svg><rect/></svg></foreignObject><sodipodi:namedview/></svg>
        <svg><rectangle/></svg> => invalid-element-name
        <svg><stop/></svg> => element-not-allowed
        <svg>a</svg> => text-not-allowed
        <p><path></path> => invalid-element-name
        <math><mtext><b>a</b></mtext><mi><mglyph/></mi><apply><plus/><ci>x</ci></apply></math>
        <svg><clipPath><g></g></clipPath></svg> => element-not-allowed
        <math><none/></math> => element-not-allowed
        <math><mmultiscripts><mi>a</mi><none/><mi>b</mi></mmultiscripts></math>
        <math><math></math></math> => element-not-allowed
        <math><semantics><mi>a</mi><mi>b</mi><annotation>c</annotation></semantics></math> => wrong-argument-count
        <math>x</math> => text-not-allowed
        <math><mmultiscripts><mi>a</mi><mi>b</mi></mmultiscripts></math> => wrong-argument-count
    ",
    );
}

#[test]
fn the_head_may_be_implied() {
    assert_codes(
        Dialect::Html,
        "<!doctype html>",
        "
        <title>a</title><style></style><noscript><link rel=icon href=a></noscript><p>b
        <title>a</title><noscript><img></noscript> => element-not-allowed
        <title>a</title><p>b</p><style></style> => metadata-in-body
        <title>a</title><title>b</title> => repeated-element
        <p>a<svg><title>b</title></svg> => missing-child
        <title> </title> => missing-text
        <title>a</title><meta http-equiv=Content-Type content='text/html;charset=UTF-8'>
        <title>a</title><meta charset=utf8> => invalid-charset
        <title>a</title><meta name=theme-color media=print><meta name=theme-color>
    ",
    );
}

#[test]
fn a_snippet_has_no_known_parent() {
    assert_codes(
        Dialect::Html,
        "",
        "
        <li>a</li><dt>b</dt><option>c</option><style></style><area><path/>
        <div><dt>a</dt><dd>b</dd></div>
        <label for=a>a</label>
        <span><div>a</div></span> => element-not-allowed
    ",
    );
}

#[test]
fn a_template_is_reported_only_where_it_is_wrong_in_every_case() {
    assert_codes(
        Dialect::Jinja,
        "",
        "
        <ul>{% for a in b %}<li>{{ a }}</li>{% endfor %}{{ more }}</ul>
        <ul>{% for a in b %}<div>{{ a }}</div>{% endfor %}</ul> => element-not-allowed
        <ul>{% call item() %}<b>a</b> b{% endcall %}</ul>
        <ul>{% call item() %}a{% endcall %}<b>a</b></ul> => element-not-allowed
        {% if a %}<main>a</main>{% else %}<main>b</main>{% endif %}
        <main>a</main>{% if a %}<main>b</main>{% endif %} => repeated-element
        <picture>{{ image }}</picture><details>{% include 'a' %}</details>
        <picture>{% if a %}<img>{% else %}<img>{% endif %}</picture>
        <select><option {% if a %}selected{% endif %}>a<option selected>b</select>
        <table><tr><td colspan=3>a<tr>{% for a in b %}<td>{{ a }}{% endfor %}</table>
        <!doctype html><head>{% block head %}{% endblock %}</head><label for=a>a</label>
        <a href=a><input type='{{ kind }}'></a>
    ",
    );
    assert_codes(
        Dialect::Vue,
        "",
        "
        <template><ul><Item/><my-item/><template v-if=a><li>a</li></template><slot/></ul></template>
        <template><List><li>a</li></List><span><Teleport><div>a</div></Teleport></span></template>
        <template><main v-if=a>a</main><main v-else>b</main></template>
        <template><dl><dt>a</dt><Value/></dl><picture v-html=a></picture></template>
        <template><p><div>a</div></p></template> => element-not-allowed
    ",
    );
}

#[test]
fn the_whole_group_makes_errors_of_what_the_standard_forbids() {
    let document = Document::parse("<title>Soup</title><center>a</center><soup>b</soup>").unwrap();
    let severities = |checker: Checker| -> Vec<_> {
        checker
            .check(&document)
            .iter()
            .map(|it| format!("{} {}", it.severity(), it.code()))
            .collect()
    };
    assert_eq!(severities(checker()), ["warning obsolete-element", "warning unknown-element"]);
    let whole = Group::Conformance.rules().fold(Checker::new(), Checker::enable);
    let ruby = whole.check(&Document::parse("<ruby><rb>a<rt>b</ruby>").unwrap());
    assert_eq!(Vec::from_iter(ruby.iter().map(|it| it.severity())), [Severity::Warning]);
    let chosen = whole.severity(Rule::from_code("unknown-element").unwrap(), Severity::Warning);
    assert_eq!(
        severities(chosen),
        ["error missing-doctype", "error obsolete-element", "warning unknown-element"]
    );
}

#[test]
fn a_fix_stands_though_it_brings_a_misplaced_element_to_light() {
    let broken = "<div>\n  <span>\n    <div>a</div>\n</div>\n";
    let fixed = checker().fix(&Document::parse(broken).unwrap()).unwrap();
    let codes: Vec<_> = checker().check(&fixed).iter().map(|it| it.code()).collect();
    assert_eq!(codes, ["element-not-allowed"], "{}", fixed.source());
}

#[test]
fn soup_is_checked_without_a_panic_and_in_source_order() {
    let mut count = 0;
    for html in soups(17, 500) {
        let found = checker().check(&Document::parse(&*html).unwrap());
        assert!(found.is_sorted_by_key(|it| it.span().start), "{html:?}");
        count += found.iter().filter(|it| !it.code().starts_with("unclosed")).count();
    }
    assert!(count > 500, "{count}");
}

#[test]
fn the_rules_are_linear() {
    let traps = [
        "*<div>",
        "<a href=a>|*<span>|*<button></button>|*</span>|</a>",
        "<table><tr>|*<td rowspan=0>|*<tr><td>|</table>",
        "<table><tr>|*<td colspan=1000 rowspan=65534>|</table>",
        "*<table><tr><td>|*</table>",
        "*<dl><div><dt>a<dd>|*</div></dl>",
        "<picture>|*<source>|</picture>",
        "<!doctype html>|*<label for=a#>a</label><input id=b#>",
        "*<select required>|*</select>",
        "*<div>|*<main></main><input autofocus>|*</div>",
    ];
    for pattern in traps {
        assert_linear(pattern, "conformance", |html| {
            crate::probe::steps(checker().check(&Document::parse(html).unwrap()).len());
        });
    }
}
