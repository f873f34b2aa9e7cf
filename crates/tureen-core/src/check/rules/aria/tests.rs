//! Each row is markup and the codes that it must get, in order. Public cases are run elsewhere.

use crate::check::{Checker, Group};
use crate::tests::growth::assert_linear;
use crate::tests::soup::soups;
use crate::{Dialect, Document, Parser};

/// A checker with this family's rules of these groups.
fn checker(groups: &[Group]) -> Checker {
    let rules = super::RULES.iter().copied().filter(|rule| groups.contains(&rule.group()));
    rules.fold(Checker::new(), Checker::enable)
}

const BOTH: &[Group] = &[Group::Conformance, Group::Accessibility];

/// `PAGE` in the markup stands for the start of a whole page.
fn assert_codes(checker: &Checker, dialect: Dialect, rows: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (html, expected) in rows {
        let html = html.replace("PAGE", "<!doctype html><html lang=en><title>a</title>");
        let document = Parser::new().dialect(dialect).parse(&*html).unwrap();
        let codes: Vec<_> = checker.check(&document).iter().map(|it| it.code()).collect();
        if codes.join(" ") != *expected {
            wrong.push(format!("{html}: {codes:?}, not {expected:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_accessibility(rows: &[(&str, &str)]) {
    assert_codes(&checker(&[Group::Accessibility]), Dialect::Html, rows);
}

#[test]
#[rustfmt::skip]
fn a_name_comes_from_any_source_that_the_role_allows() {
    assert_accessibility(&[
        ("<button>&nbsp;</button>", "unnamed-button"),
        ("<button value=Go></button>", "unnamed-button"),
        ("<BUTTON ARIA-LABEL=Go></BUTTON>", ""),
        ("<button><i title=Go></i></button>", ""),
        ("<button><svg><title>Go</title></svg></button>", ""),
        ("<button><svg><desc>Go</desc></svg></button>", "unnamed-button"),
        ("<button><b hidden>Go</b></button>", "unnamed-button"),
        ("<button><b style='visibility:hidden'><i style='visibility:visible'>Go</i></b></button>", ""),
        ("<button><my-icon></my-icon></button>", ""),
        ("<button role=none></button>", "unnamed-button decorative-but-exposed"),
        ("<input type=reset><input type=submit>", ""),
        ("<label>P <select><button><selectedcontent></selectedcontent></button><option>a</select></label>", ""),
        ("<input type=button>", "unnamed-button"),
        ("<a href=/><img alt=Go role=none></a>", "unnamed-link"),
        ("<h1><a href=/><img></a></h1><img>", "unnamed-image-link unnamed-image"),
        ("<a href=/><img alt='' title=Go></a>", "unnamed-link"),
        ("<a href=#a role=doc-biblioref></a>", "unnamed-link"),
        ("<a href=/ aria-labelledby=a></a><p id=a hidden><b hidden>Go</b></p>", ""),
        ("<a href=/ aria-labelledby=a></a><p id=a><b hidden>Go</b></p>", "unnamed-link"),
        ("<a href=/ id=a aria-labelledby=b></a><nav id=b aria-labelledby=c></nav><p id=c>Go", "unnamed-link"),
        ("<input placeholder=Name><textarea title=Note></textarea>", ""),
        ("<label><select><option>Leek</select></label>", "unnamed-field"),
        ("<label>Name <input> <input></label>", "unnamed-field"),
        ("<label for=b>Name <input id=a></label>", "unnamed-field"),
        ("<input id=a><label for=a><img alt=Name></label>", ""),
        ("<input type=password>", "unnamed-field"),
        ("<div role=checkbox aria-checked=true>Bread</div>", ""),
        ("<img role=none tabindex=0>", "unnamed-image decorative-but-exposed"),
        ("<svg role=img><text>Leek</text></svg>", "unnamed-svg"),
        ("<svg><circle role=graphics-symbol /></svg>", "unnamed-svg"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_is_hidden_is_passed_over() {
    assert_accessibility(&[
        ("<p style='DISPLAY:none!important;display:block'><img>", ""),
        ("<p style='display:none;display:block'><img>", "unnamed-image"),
        ("<p hidden style='display:block'><img>", "unnamed-image"),
        ("<p inert><img><button></button>", ""),
        ("<template><img></template><noscript><img></noscript><dialog><img></dialog>", ""),
        ("<details><summary>More</summary><img></details>", "unnamed-image"),
        ("<p aria-hidden=true role=lnk>Go", ""),
        ("<input title=a aria-hidden=true tabindex=-1 autocomplete=x style='position:absolute;top:-9999em'>", ""),
        ("<input title=a aria-disabled=true autocomplete=x>", ""),
        ("<input title=a role=banner tabindex=-1 autocomplete=x>", ""),
        ("<table style='position:absolute;left:-9999px'><tr><td headers=a>1</table>", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_focus_must_not_land_on_what_is_not_announced() {
    assert_accessibility(&[
        ("<fieldset disabled aria-hidden=true><input></fieldset>", ""),
        ("<fieldset disabled aria-hidden=true><legend><input></legend></fieldset>", "focusable-but-hidden"),
        ("<p aria-hidden=true><a href=/>a</a><a href=/>b</a>", "focusable-but-hidden"),
        ("<p aria-hidden=true><a href=/ tabindex=' -1x'>a</a>", ""),
        ("<div class=modal aria-hidden=true><button>a</button></div>", ""),
        ("PAGE<div class=modal aria-hidden=true><button>a</button></div>", "focusable-but-hidden"),
        ("<a class=anchor href=#a aria-hidden=true>#</a>", "focusable-but-hidden"),
        ("<button>a <span role=button tabindex=0>b</span></button>", "focusable-in-control"),
        ("<button>a <span tabindex=-1>b</span></button>", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn owners_are_those_of_the_accessibility_tree() {
    assert_accessibility(&[
        ("<div role=list><div><div role=listitem>a</div></div><div></div></div>", ""),
        ("<div role=list aria-owns=a></div><div id=a><p role=listitem>a</div>", ""),
        ("PAGE<div role=list></div><p role=listitem>a", "role-lacks-parent"),
        ("<p role=listitem>a", ""),
        ("<div role=list><div role=tabpanel><p role=listitem>a<p role=listitem>b</div></div>", "misnested-role"),
        ("<ol role=tablist><li role=listitem>a</ol>", "role-has-wrong-child"),
        ("<div role=list><li>a</li><span role=link>b</span></div>", "role-has-wrong-child"),
        ("<div role=grid><div role=row><span>a</span></div></div>", "role-has-wrong-child"),
        ("<div role=menu><div role=group><div role=group><p role=treeitem>a</div></div></div>", "role-has-wrong-child"),
        ("<div role=list><div role=group><p role=listitem>a</div></div>", "misnested-role"),
        ("<div role=tree><div role=group><p role=treeitem>a</div></div>", ""),
        ("<ul role=menu><li>a<li><a href=/ role=menuitem>b</a><li>c</ul>", "misnested-role"),
        ("<ul role=menu aria-busy=true><li>Loading</ul>", ""),
        ("<table><caption>a</caption><col><tr><td>b</table>", ""),
        ("<select multiple title=a><optgroup label=b><option>c</optgroup><hr></select>", ""),
    ]);
}

#[test]
#[rustfmt::skip]
fn headers_are_placed_on_the_tables_grid() {
    assert_accessibility(&[
        ("<table><tr><th rowspan=2>a<th>b<tr><td>1</table>", ""),
        ("<table><tr><th>a<th>b<th>c<tr><td rowspan=2 colspan=2>1<tr><td>2</table>", ""),
        ("<table><tr><th>a<th>b<th>c<tr><td rowspan=2>1<tr><td>2</table>", "header-without-cells"),
        ("<table><tr><th>a<td>1<tr><th scope=row>b</table>", "header-without-cells"),
        ("<table><thead><tr><th>a<tbody id=rows></table>", ""),
        ("<table><tr><th>a<th></th><tr><td>1</table>", ""),
        ("<table><tr><th>a<tr><td id=b headers=b>1</table>", "broken-headers"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_page_has_a_language_a_title_and_an_outline() {
    assert_accessibility(&[
        ("<!doctype html><svg><title>a</title></svg>", "missing-page-language untitled-page"),
        ("<!doctype html><html lang=' '><title>&#32;</title><title>a</title>", "missing-page-language untitled-page"),
        ("<p lang=de-hello>a<p lang=x><b lang=en>b</b>", ""),
        ("<p lang=en_US>a", "unknown-language"),
        ("<meta name=viewport content='maximum-scale=-1; user-scalable = YES'>", ""),
        ("<meta name=viewport content='initial-scale=1,maximum-scale=yes'>", "zoom-disabled"),
        ("<meta name=viewport content='user-scalable=0.5'>", "zoom-disabled"),
        ("<meta http-equiv=refresh content='.9'><meta http-equiv=refresh content=5>", ""),
        ("<meta http-equiv=refresh content='; 5'><meta http-equiv=REFRESH content=5>", "timed-refresh"),
        ("<h1>a</h1><p role=heading aria-level=2>b<h3>c</h3><h1>d</h1>", ""),
        ("<nav>a</nav><nav>b</nav><nav>c</nav><nav title=d>d</nav>", "duplicate-landmark"),
        ("<h1>a</h1><h2 hidden>b</h2><h3>c</h3>", "skipped-heading-level"),
        ("PAGE<header>a</header><main><header>b</header></main><header>c</header>", "duplicate-landmark"),
    ]);
}

#[test]
#[rustfmt::skip]
fn conformance_goes_by_the_element_and_its_place() {
    assert_codes(&checker(&[Group::Conformance]), Dialect::Html, &[
        ("<p hidden role='button lnk'>a", "invalid-role"),
        ("<p role=widget aria-pressed=true>a", "invalid-role"),
        ("<p role='doc-tip note'>a<svg role=graphics-symbol aria-label=a></svg>", ""),
        ("<a role=heading aria-level=1>a</a>", ""),
        ("<a href=/ role=heading>a</a>", "role-not-allowed"),
        ("<table role=none><tr><td role=button>a</table>", ""),
        ("<table><tr><td role=button>a</table>", "role-not-allowed"),
        ("<table role=grid><tr><td aria-selected=true>a</table>", ""),
        ("<table><tr><td aria-selected=true>a</table>", "aria-attribute-not-allowed"),
        ("<input type=checkbox role=switch>", ""),
        ("<input required aria-required=false>", "conflicting-aria"),
        ("<input type=password aria-required=true>", ""),
        ("<p role=heading aria-level=0>a", "invalid-aria-value"),
        ("<p role=slider aria-valuenow=NaN>a", "invalid-aria-value"),
        ("<p role=checkbox aria-checked>a", "missing-aria-attribute"),
        ("PAGE<div role=tablist aria-owns=a></div><div id=a><p role=tab>a</div>", ""),
        ("PAGE<div role=group><p role=option>a</div>", "misplaced-role"),
        ("<p role=option aria-describedby=elsewhere>a", ""),
        ("<a href=/><span role=button>a</span></a>", "misplaced-role"),
    ]);
}

#[test]
#[rustfmt::skip]
fn only_what_is_wrong_however_a_template_is_filled_in_is_reported() {
    assert_codes(&checker(BOTH), Dialect::Django, &[
        ("<img alt='{{ a }}'><img {{ attributes }}><img {% if a %}alt=b{% endif %}>", ""),
        ("{% if a %}<img src=\"a\"\n{% else %}\n<img src=\"b\"\n{% endif %} alt=c>", ""),
        ("<img src='{{ a }}'>", "unnamed-image"),
        ("<a href=/>{% trans 'Home' %}</a><h1>{% block a %}{% endblock %}</h1><h3>b</h3>", "skipped-heading-level"),
        ("<button>{% if a %}<i class=a></i>{% else %}<i class=b></i>{% endif %}</button>", "unnamed-button"),
        ("<p role='{{ a }}' aria-checked='{{ b }}'>a</p>", ""),
        ("<p aria-hiden='{{ a }}'>a</p>", "unknown-aria-attribute"),
        ("<p>{{ form.a.label_tag }}<input id=a></p>", ""),
        ("<h1>a</h1>{% include 'b.html' %}<h3>c</h3>", ""),
        ("<{{ tag }} role=tablist><b role=tab>a</b></{{ tag }}>", ""),
        ("<!doctype html><html lang='{{ a }}'><head>{% include 'b.html' %}</head><body></body></html>", ""),
        ("<table><tr><th>a</th><th>b</th></tr>{{ rows }}</table>", ""),
        ("PAGE<input type=checkbox id=a>{% include 'b.html' %}", ""),
        ("<a role=link {{ attributes }}>a</a>", ""),
        ("<div role=slider aria-valuenow=1 aria-label=a><input type=hidden></div>", ""),
    ]);
    assert_codes(&checker(BOTH), Dialect::Django, &[
        ("{% filter force_escape|lower %}<button></button>{% endfilter %}", ""),
        ("{% filter force_escape %}<b>a</b>{% endfilter %}<button></button>", "unnamed-button"),
        ("{% filter lower %}<button></button>{% endfilter %}", "unnamed-button"),
    ]);
    assert_codes(&checker(BOTH), Dialect::Twig, &[
        ("{% apply inky_to_html|inline_css %}<row><spacer></spacer></row>{% endapply %}", ""),
    ]);
    assert_codes(&checker(BOTH), Dialect::Php, &[
        ("<?php header('Content-type: text/javascript'); ?>write('<img src=a>')", ""),
        ("<rss><button></button><?= $a ?></rss>", ""),
    ]);
    assert_codes(&checker(BOTH), Dialect::Vue, &[
        ("<template><div><button :aria-label=a /><a href=/ v-text=b /><img :alt=c></div></template>", ""),
        ("<template><div><button><Icon /></button><User role=admin /></div></template>", ""),
        ("<template><button role=switch /></template>", ""),
        ("<template><td role=cell>a</td></template>", ""),
        ("<template><p><b-pager aria-next-label=a /><input role=searchbox v-bind=b></p></template>", ""),
        ("<template><div><button /></div></template>", "unnamed-button"),
    ]);
}

#[test]
fn a_fault_of_both_groups_is_found_by_each_and_reported_once() {
    let all_of = |groups: &[Group]| {
        groups.iter().flat_map(|group| group.rules()).fold(Checker::new(), Checker::enable)
    };
    for html in [
        "<img src=a>",
        "<input type=image src=a>",
        "<a href=/><img src=a></a>",
        "<ul><li>a</li><div>b</div></ul>",
        "<!doctype html><html lang=en><title>a</title><table><tr><th>a<tr><td headers=b>1</table>",
        "<!doctype html><html lang=en><head><title></title></head><p>a",
        "<!doctype html><html lang=en><head></head><p>a",
        "<!doctype html><html lang=en><p>a",
        "<!doctype html><html lang=en><title>a</title><main>a</main><main>b</main>",
        "<p role=buton>a",
        "<button aria-lable=Close></button>",
        "<p aria-live=page>a",
        "<p aria-label=a>a",
        "<p role=switch>a",
        "<button aria-sort=none>a</button>",
        "<p lang=english>a",
        "<input title=a autocomplete=phone>",
        "<ul><li role=button>a</ul>",
        "<ul role=menu><li role=button>a</ul>",
        "<!doctype html><html lang=en><title>a</title><p role=tab>a",
    ] {
        let document = Document::parse(html).unwrap();
        for groups in [&BOTH[..1], &BOTH[1..], BOTH] {
            let found = all_of(groups).check(&document);
            assert_eq!(found.len(), 1, "{html} under {groups:?}: {found:#?}");
        }
    }
}

#[test]
fn a_near_miss_is_fixed_only_where_it_is_sure() {
    let html = "<p role='Note buton' aria-lable=a aria-hidden=flase aria-labelled=b><p role=mail>";
    let fixed = checker(BOTH).fix(&Document::parse(html).unwrap()).unwrap();
    assert_eq!(
        fixed.source(),
        "<p role='Note buton' aria-label=a aria-hidden=false aria-labelled=b><p role=mail>"
    );
    let fixed = checker(BOTH).fix(&Document::parse("<p role=' buton'>a<p role=Note>b").unwrap());
    assert_eq!(fixed.unwrap().source(), "<p role=' button'>a<p role=note>b");
}

#[test]
fn the_rules_are_linear() {
    let traps = [
        "*<div role=button>",
        "*<div role=link aria-labelledby=a>|<p id=a>|*<b>",
        "*<h1 id=a# aria-labelledby=a#><div>",
        "*<label>|*<input>",
        "*<label for=a></label>|*<input id=a>",
        "<p id=a>|*<b></b>|</p>|*<input aria-labelledby=a>",
        "<div role=menu>|*<div role=group><p role=menuitem>a</p>",
        "<ul>|*<div>|*<p role=listitem>",
        "*<div lang=x>",
        "*<div aria-hidden=true><a href=/></a>",
        "*<div id=a# aria-owns=a1 role=list>",
        "*<p role=tab aria-selected=true id=a#></p><p role=tabpanel aria-labelledby=b#></p>",
        "<table><tr>|*<th rowspan=0 colspan=999>a|*<tr><td>",
        "*<table><tr><th id=a>a<td headers=a>",
        "*<nav aria-label=a#><main>",
        "<p|* aria-a#=1|>",
        "<p|* a#=1|* aria-hidden=x|>",
        "<img|* :a#=1| role=img aria-hidden=false>",
        "*{% if a %}<h1>a</h1><input id=a>{% endif %}",
    ];
    let checker = checker(BOTH);
    for pattern in traps {
        assert_linear(pattern, "the ARIA rules", |html| {
            let found =
                checker.check(&Document::parse(["<!doctype html>", html].concat()).unwrap());
            crate::probe::steps(found.len());
        });
    }
}

#[test]
fn on_soup_spans_are_sound_and_messages_are_harmless() {
    #[rustfmt::skip]
    const ATTRIBUTES: [&str; 16] = [
        " role=list", " role='é tab'", " role=none", " role=&#32;x", " aria-é\u{1}=a", " aria-owns=a",
        " id=a", " aria-labelledby='a é'", " aria-hidden=true", " tabindex=-", " lang=é", " headers=a",
        " rowspan=0", " {{é}}", " role=columnheader", " aria-level=99999999999999999999",
    ];
    let (checker, mut random, mut count) = (checker(BOTH), fastrand::Rng::with_seed(5), 0);
    for html in soups(5, 1000) {
        let with_attribute = |part: &str| match part.strip_suffix('>') {
            Some(tag) if !tag.contains("</") => format!("{tag}{}>", ATTRIBUTES[random.usize(..16)]),
            _ => part.to_owned(),
        };
        let html: String = html.split_inclusive('>').map(with_attribute).collect();
        for found in checker.check(&Document::parse(&*html).unwrap()) {
            assert!(html.get(found.span()).is_some(), "{html:?}: {found:?}");
            assert!(!found.message().contains(char::is_control), "{html:?}: {found:?}");
            count += usize::from(super::RULES.iter().any(|rule| rule.code() == found.code()));
        }
    }
    assert!(count > 500, "{count}");
}

#[test]
#[rustfmt::skip]
fn a_block_may_wrap_what_it_holds_in_an_item() {
    assert_codes(&checker(BOTH), Dialect::Jinja, &[
        ("<ul>{% call item() %}<a href=x>y</a>{% endcall %}</ul>", ""),
        ("<ul>{% if a %}<a href=x>y</a>{% endif %}</ul>", "role-has-wrong-child"),
        ("{% macro a() %}<ul><a href=x>y</a></ul>{% endmacro %}", "role-has-wrong-child"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_consequence_gives_way_to_its_cause() {
    let rules = crate::check::Rule::all().iter().copied();
    assert_codes(&rules.fold(Checker::new(), Checker::enable), Dialect::Html, &[
        ("<ul><div><li>x</li></div></ul>", "element-not-allowed"),
        ("<UL><DIV><LI>x</LI></DIV></UL>", "element-not-allowed"),
        ("<img src=a.png atl=x>", "unknown-attribute"),
        ("PAGE<main><h1>a</h1><label for=suop>a</label><input id=soup></main>", "missing-target"),
        ("PAGE<main><h1>a</h1><input id=firstName><label for=first-name>a</label></main>", "missing-target"),
        ("PAGE<main><h1>a</h1><label for=q>a</label><input name=q></main>", "missing-target"),
        ("PAGE<main><h1>a</h1><label for=suop>a</label><input id=soup><input></main>", "missing-target unnamed-field"),
        ("PAGE<main><h1>a</h1><label for=leek>a</label><input id=soup></main>", "missing-target unnamed-field"),
        ("PAGE<main><h1>a</h1><output for=suop></output><input id=soup></main>", "missing-target unnamed-field"),
    ]);
    assert_codes(&checker(BOTH), Dialect::Html, &[
        ("PAGE<main><h1>a</h1><input aria-labelledby=nope></main>", "unnamed-field"),
        ("PAGE<main><h1>a</h1><input aria-describedby=nope></main>", "unnamed-field dangling-aria-reference"),
        // With the rule for the cause off, the consequence is all there is to tell.
        ("PAGE<main><h1>a</h1><label for=suop>a</label><input id=soup></main>", "unnamed-field"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_list_may_spell_out_its_role_for_safari() {
    assert_codes(&checker(BOTH), Dialect::Html, &[
        ("<ul role=list><li>a</ul><ol role=list><li>a</ol><menu role=list><li>a</menu>", ""),
        ("PAGE<main><h1>a</h1><ul><li role=listitem>a</ul></main>", "redundant-role"),
    ]);
}

#[test]
#[rustfmt::skip]
fn only_a_whole_page_needs_a_title_and_a_language() {
    assert_accessibility(&[
        ("<main><h1>a</h1></main>", ""),
        ("<!doctype html><main><h1>a</h1></main>", "missing-page-language untitled-page"),
    ]);
}
