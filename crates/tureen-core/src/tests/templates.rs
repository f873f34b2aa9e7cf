//! What every command does to each dialect. `tools/engines` has the real engines judge the same.

use super::growth::assert_linear;
use crate::check::Checker;
use crate::reading::template::Pieces;
use crate::{Dialect, Dialect::*, Document, EditErrorKind, Formatter, Parser, Scrubber};

#[rustfmt::skip]
const TEMPLATES: [Dialect; 12] =
    [Django, Jinja, Twig, Liquid, Go, Handlebars, Erb, Php, Blade, Angular, Vue, Svelte];

fn parse(dialect: Dialect, text: &str) -> Document {
    Parser::new().dialect(dialect).parse(text).unwrap()
}

fn formatted(dialect: Dialect, text: &str) -> String {
    let once = Formatter::new().format(&parse(dialect, text)).unwrap();
    assert_eq!(Formatter::new().format(&once).unwrap().source(), once.source());
    once.source().to_owned()
}

fn minified(dialect: Dialect, text: &str) -> String {
    let rewritten = Scrubber::minify().scrub_with_report(&parse(dialect, text)).unwrap();
    assert_eq!(rewritten.left_alone(), [], "{text}");
    rewritten.document().source().to_owned()
}

fn codes(dialect: Dialect, text: &str) -> Vec<&'static str> {
    Checker::new().check(&parse(dialect, text)).iter().map(|it| it.code()).collect()
}

#[test]
fn the_content_shows_the_dialect() {
    for (text, dialect) in [
        ("{% extends 'a' %}{% load b %}", Django),
        ("<p>{% if a %}b{% endif %}", Jinja),
        ("{% if a %}{% elseif b %}{% endif %}", Twig),
        ("---\na: b\n---\n{% include c.html %}", Liquid),
        ("<p>{{ .Title }}", Go),
        ("<p>{{ opens nothing <?= $a ?>", Php),
        ("<p v-if=a><script/><?= $a ?>", Php),
        ("<p><?= 'never closed <?= $a ?>", Php),
        ("{{#if a}}b{{/if}}", Handlebars),
        ("<p><%= a %>", Erb),
        ("<!doctype html><?php a() ?>", Php),
        ("@extends('a')\n<?php b() ?>", Blade),
        ("<p *ngIf=\"a\">", Angular),
        ("@if (a) {\n<p>b</p>\n}", Angular),
        ("<script setup></script><template><p/></template>", Vue),
        ("{#if a}b{/if}", Svelte),
        ("<p>{{ a }} {b} c@endif.test @media (a) {}", Html),
        ("<!doctype html><pre>{% if a %} @endif {#if a}</pre><p [text]=a v-if=b>", Html),
        ("<!doctype html><script>'{{#a}} <% b %>'</script><!-- <?php c() ?> -->", Html),
    ] {
        assert_eq!(Document::parse(text).unwrap().dialect(), dialect, "{text}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_served_page_is_taken_for_a_template() {
    let read = |file| Document::parse_bytes(std::fs::read(file).unwrap()).unwrap();
    let mut files = super::files_in("corpus/pages");
    files.retain(|file| {
        let page = read(file.clone());
        page.dialect().is_template() || page.unsupported_language().is_some()
    });
    // Its server let a piece of PHP through into the markup.
    let names = Vec::from_iter(files.iter().map(|file| file.file_name().unwrap()));
    assert_eq!(names, ["served-hertha-blog.de.dame.html"]);
}

#[test]
fn blocks_and_components_are_indented() {
    for (dialect, laid_out) in [
        (Blade, "<ul>\n  @foreach ($a as $b)\n    <li>{{ $b }}</li>\n  @endforeach\n</ul>\n"),
        (Php, "<div>\n  <?php if ($a) { ?>\n    <p>b</p>\n  <?php } ?>\n</div>\n"),
        (Angular, "@if (a < 1) {\n  <app-b [c]=\"d\" />\n} @else {\n  <p>e</p>\n}\n"),
        (Svelte, "{#each a as b}\n  <Link to={b}/>\n  <Table>\n    {b}\n  </Table>\n{/each}\n"),
        (Vue, "<template>\n  <Input\n    v-model=\"a\"\n    cupSize=\"2\"\n  />\n</template>\n"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let laid_out = laid_out.replace('\n', line_end);
            assert_eq!(formatted(dialect, &laid_out.replace("  ", "")), laid_out);
        }
        assert_eq!(codes(dialect, laid_out), [""; 0], "{laid_out}");
    }
}

#[test]
fn a_long_tag_is_broken_outside_its_blocks() {
    let tag = parse(Django, "<input name=\"a\" {% if b %}checked hidden{% endif %} {{ c }}>");
    let broken = "<input\n  name=\"a\"\n  {% if b %}checked hidden{% endif %} {{ c }}>";
    assert_eq!(Formatter::new().width(30).format(&tag).unwrap().source(), broken);
}

#[test]
fn lines_of_code_stay_together() {
    let page = "<div>\n\t<?php\n\ta();\n\t?>\n\t<p>b</p>\n</div>\n";
    assert_eq!(formatted(Php, page), page.replace("\t<p>", "  <p>"));
}

#[test]
fn whitespace_that_an_engine_reads_stays() {
    for (dialect, kept) in [
        (Jinja, "<p>{% if a %}b{% endif %}\n!</p>"),
        (Twig, "{% block a %}\n<b>c</b>{% endblock %}"),
        (Php, "<p><?php switch ($a): ?>\n<?php case 1: ?>b<?php endswitch ?></p>"),
        (Erb, "<% if a # in winter %>\n<b>c</b><% end %>"),
        (Django, "<b>{{ a }}</b>"),
        (Django, "Dear {{ a }},\n{% if b %}\n - c\n\n\n{% endif %}  "),
        (Django, "<p>{% blocktrans %}a   b\n{% endblocktrans %}</p>"),
        (Go, "<div>\n\n{{ .Inner }}\n\n</div>"),
        (Go, "<b class=\"{{ if .A }}\n  b\"{{ else }}\n\tc\"{{ end }}></b>"),
        (Blade, "<x-mail::message>\n# A\n\n<b>c</b>\n</x-mail::message>\n"),
        (Angular, "<p i18n>\n a   b</p>"),
        (Html, "<div class=mermaid>\na --> b\nb --> c\n</div>"),
        (Html, "<div markdown=1>\n- a\n- b\n</div>"),
        (Html, "<p class=\"a md:whitespace-pre-wrap\"> b  c </p>"),
    ] {
        let inner = kept.strip_prefix("<p>").and_then(|it| it.strip_suffix("</p>")).unwrap_or(kept);
        for result in [formatted(dialect, kept), minified(dialect, kept)] {
            let is_kept =
                if dialect == Erb { result.contains("%>\n<b>") } else { result.contains(inner) };
            assert!(is_kept, "{kept:?} became {result:?}");
        }
    }
    assert_eq!(formatted(Django, "<b>{{ a }}</b>"), "<b>{{ a }}</b>");
    let after_empty_script = "---\na: b\n---\n<script/>{{ a<b }} c=d>";
    let scrubbed = Scrubber::new().scrub(&Document::parse(after_empty_script).unwrap()).unwrap();
    assert_eq!(scrubbed.source(), after_empty_script);
    assert_eq!(minified(Html, "<p MARKDOWN=1>a\n\nb"), "<p markdown=1>a\n\nb");
}

#[test]
fn formatting_keeps_the_language_that_the_content_shows() {
    for (text, dialect) in [
        ("<p>{#await\na <b>c", Svelte),
        ("<p>{#each a <b>c", Svelte),
        ("<p>{#each", Html),
        ("<p>@if (a) {", Angular),
        ("<p>@if (a)\n{", Html),
    ] {
        let page = Document::parse(text).unwrap();
        assert_eq!(page.dialect(), dialect, "{text}");
        for width in [0, 100] {
            let result = Formatter::new().width(width).format(&page).unwrap();
            assert_eq!(result.dialect(), dialect, "{:?}", result.source());
        }
    }
}

#[test]
fn a_server_s_syntax_is_copied_in_a_snippet_for_a_framework() {
    for sign in ["<p v-if=a>", "<p *ngIf=a>", "<p on:click={a}>"] {
        for piece in ["{#  <P  A=1>  #}", "<!-- <?=  $a  ?> -->", "<code>{%  if a  %}</code>"] {
            let page = Document::parse(format!("{sign}{piece}</p>")).unwrap();
            assert!(page.dialect().has_components(), "{sign}{piece}");
            for result in [Formatter::new().format(&page), Scrubber::minify().scrub(&page)] {
                assert!(result.unwrap().source().contains(piece), "{sign}{piece}");
            }
        }
    }
}

#[test]
fn a_server_s_syntax_is_copied_where_the_file_s_own_would_take_one_end_of_it() {
    for (before, piece, after) in [
        ("<p *ngIf=a ", "{%  if B>C  %}", "d{% end %}>"),
        ("<p *ngIf=a><a ", "{#  <P  A=1>  #}", ">"),
        ("<p v-if=a :items=", "{{  ALL  }}", ">"),
        ("<p v-if=a :title=\"", "{{  _(\"Save\")  }}", "\">"),
        ("<p *ngIf=a [href]=\"'", "{{  url(\"/\",  \" A\")  }}", "'\">"),
        ("<p *ngIf=a>{#}<a ", "{#  <P  A=1>  #}", ">"),
        ("<p v-if=", "{#  <P  A=1>  #}", ">"),
        ("{{#if a}}<:b ", "<%  C  <I> %>", "{{/if}}"),
    ] {
        let page = Document::parse(format!("{before}{piece}{after}")).unwrap();
        assert_ne!(page.dialect(), Html, "{before}");
        for result in [Formatter::new().format(&page), Scrubber::minify().scrub(&page)] {
            assert!(result.unwrap().source().contains(piece), "{before}{piece}");
        }
    }
}

#[test]
fn braces_in_the_code_of_a_framework_are_no_server_s() {
    for (dialect, text) in [
        (Angular, "<p *ngIf=a></p>@if (b) {{{ c }}}"),
        (
            Angular,
            "<p *ngIf=a>{n, plural, other {{{n}} d'a}}</p><b>{n, plural, other {{{n}} d'b}}</b>",
        ),
        (Angular, "<p *ngIf=a>{n, plural, one {# a}}</p><b>{n, plural, other {#}}</b>"),
        (Angular, "<p *ngIf=a>{{ {a: {b: 1}} | json }}</p>@if (a) {"),
        (Vue, "<p v-if=a>{{ a.replace(/'/g, '') }}</p><b>{{ b.replace(/'/g, '') }}</b>"),
        (Vue, "<p v-if=a @click=\"b('{{')\">c</p><p @click=\"b('}}',   d)\">e</p>"),
        (Svelte, "{#if a}{/if}<p>{'a   {{'}{'}}'}</p>"),
    ] {
        let page = Document::parse(text).unwrap();
        assert_eq!(Formatter::new().format(&page).unwrap().source(), formatted(dialect, text));
        let spans = |it: &Document| Vec::from_iter(Pieces::of(it).all().iter().map(|it| it.span));
        assert_eq!(spans(&page), spans(&parse(dialect, text)), "{text}");
    }
}

#[test]
fn a_dialect_that_the_content_shows_pairs_the_tags_of_a_file_with_no_code() {
    let page = Parser::new().as_written(true).parse("<p formControlName=a><b c=d/></p>").unwrap();
    assert_eq!(page.dialect(), Angular);
    assert!(Scrubber::new().scrub(&page).unwrap().source().contains("c=\"d\"/>"));
}

#[test]
fn a_second_language_is_copied_with_the_values_that_the_first_prints_in_it() {
    let piece = "<%=  t('a   b', {{ .C }})  %>";
    for result in [formatted, minified].map(|it| it(Go, &format!("<p>d   {piece}</p>"))) {
        assert!(result.contains(&format!("d {piece}")), "{result}");
    }
}

#[test]
fn a_mention_of_a_second_language_takes_in_no_markup() {
    for (before, after) in [
        ("{% highlight php %}<?php a();{% endhighlight %}", "?>"),
        ("<input placeholder='<?php'>", ""),
        ("<script>'<?php'</script>", "?>"),
        ("<code>{#</code>", "<code>#}</code>"),
    ] {
        let result = formatted(Liquid, &format!("{before}<p>b   c {{{{ d }}}}</p>{after}"));
        assert!(result.contains("b c"), "{result}");
    }
}

#[test]
fn a_mention_of_a_second_language_hides_no_real_piece_of_it() {
    for mention in ["<?= '", "<?php", "<%", "{#"] {
        for piece in ["<?=  $A->b  ?>", "<%  A  <I> %>", "{#  <P  A=1>  #}"] {
            let text = format!("{mention} {{{{if .A}}}}<p {piece}>b</p>{{{{end}}}}");
            for result in [formatted, minified].map(|it| it(Go, &text)) {
                assert!(result.contains(piece), "{result}");
            }
        }
    }
}

#[test]
fn a_mention_in_a_sample_of_code_hides_no_real_comment() {
    let page = Document::parse("<code>{#</code><p>a</p>{#  <P  A=1>  #}").unwrap();
    assert!(Scrubber::new().scrub(&page).unwrap().source().ends_with("{#  <P  A=1>  #}"));
}

#[test]
fn a_mention_in_a_cdata_section_hides_no_markup_from_an_edit() {
    let page = parse(Xhtml, "<a><![CDATA[<?php]]></a><b>{{ c<d }}</b>");
    let edited = page.for_editing().unwrap();
    let texts = edited.root().children().map(|it| it.first_child().unwrap().data().unwrap());
    assert_eq!(Vec::from_iter(texts), ["<?php", "{{ c<d }}"]);
}

#[test]
fn several_mentions_of_php_hide_no_markup() {
    for markup in ["<script>a('<?php');b('<?php')</script>", "<!-- <?php a --><!-- <?php a -->"] {
        assert_eq!(codes(Jinja, &format!("{{% if a %}}{markup}{{% endif %}}")), [""; 0]);
    }
}

#[test]
fn a_legacy_comment_encloses_no_more_than_its_text() {
    let text = "<p v-if=a><!-- b -> <?= $c ?>";
    assert_eq!(Document::parse(text).unwrap().dialect(), Vue);
    assert_eq!(Parser::new().legacy_comments(true).parse(text).unwrap().dialect(), Php);
}

#[test]
fn a_file_that_is_read_as_written_has_the_syntax_of_that_reading() {
    let (parser, piece) = (Parser::new().legacy_comments(true), "<%  A  <I> --><P>b   c</P> %>");
    for before in ["<!-- {{ a }} -> ", "<script/>{{ a }}", "<?xml version='1.0'?><!-- a -> "] {
        let page = parser.parse(format!("{before}{piece}")).unwrap();
        let end = page.source().len();
        assert!(page.has_template_syntax(end - 1..end) && page.as_template().unwrap().is_some());
        assert!(Scrubber::minify().scrub(&page).unwrap().source().contains(piece), "{before}");
    }
    let page = parser.parse(format!("<html><body><!-- a -> {piece}")).unwrap();
    assert!(Formatter::new().xml(true).format(&page).unwrap().source().contains(piece));
}

#[test]
fn syntax_is_copied_in_an_element_that_holds_text_only_in_html() {
    let piece = "<%  A  <I> %>";
    for (parser, before) in [
        (Parser::new().fragment("math").unwrap(), "{{ a }}"),
        (Parser::new(), "<html><body><div><table><td><svg></div>"),
        (Parser::new(), "<html><body>{{ a }}<div><table><td><svg></div>"),
    ] {
        let page = parser.parse(format!("{before}<xmp>a {piece} b")).unwrap();
        assert!(Scrubber::new().scrub(&page).unwrap().source().contains(piece), "{before}");
    }
}

#[test]
fn svelte_code_is_copied_after_any_number_of_open_braces() {
    let text = format!("<p>{} {{'a   b'}} <b title={{'c   d'}}>e</b></p>", "{ ".repeat(20));
    for result in [formatted(Svelte, &text), minified(Svelte, &text)] {
        assert!(result.contains("{'a   b'}") && result.contains("{'c   d'}"), "{result}");
    }
}

#[test]
fn only_the_one_template_of_a_vue_file_has_free_edges() {
    let block = "<template><p>a</p></template>";
    let laid_out = "<template>\n  <p>a</p>\n</template>";
    assert!(formatted(Vue, &format!("<docs>b</docs>{block}<style></style>")).contains(laid_out));
    for snippet in [
        "Hot<template v-if=\"a\"><b>ter</b></template>!",
        "<i>Hot</i><script></script><template><b>ter</b></template>",
    ] {
        assert_eq!(formatted(Vue, snippet).trim_end(), snippet);
    }
    let alone = "<template v-if=\"a\">Hot<hr>ter</template>";
    assert!(formatted(Vue, alone).contains(">Hot\n"));
    let with_component = Document::parse("<x-a/><template><p v-if=b>c</p></template>").unwrap();
    assert!(
        Formatter::new().format(&with_component).unwrap().source().contains("<x-a/><template>")
    );
}

#[test]
fn a_statement_that_takes_its_line_with_it_keeps_that_line() {
    assert_eq!(
        minified(Erb, "<% if a %>\n<p>b</p>\n<% end %>\n"),
        "<% if a %><p>b</p>\n<% end %>\n"
    );
    assert_eq!(minified(Twig, "<b>{% include 'a' %}\n    c</b>"), "<b>{% include 'a' %}\n c</b>");
}

#[test]
fn minifying_keeps_the_whitespace_that_shows_where_a_part_is_included() {
    for kept in [
        "<script>a()</script>\n",
        "{# a #}\n<b>{{ c }}</b>",
        "---\na: b\n---\n\n<!-- c --> {% include d %}<hr>",
        "<% if a -%><p>b</p>\n<% end -%>\n",
        "<?php a() ?><b <# if (<?= $c ?>) { #> d<# } #>>e</b>",
    ] {
        assert_eq!(
            Scrubber::minify().scrub(&Document::parse(kept).unwrap()).unwrap().source(),
            kept
        );
    }
}

#[test]
fn an_inline_end_tag_is_no_edge_of_a_block_in_another_branch() {
    let either =
        "{% if a %}<i>{% else %}<div>{% endif %}b{% if a %}</i>{% else %}</div>{% endif %}";
    assert!(formatted(Twig, either).contains("{% if a %}</i>"));
}

#[test]
fn vue_tells_a_line_end_between_elements_from_a_space() {
    let component = "<template><p><b>a</b>\n    <i>b</i> <u>c</u></p></template>";
    assert_eq!(minified(Vue, component), component.replace("    ", ""));
    let conditional =
        "<template><div>a <p v-if=\"b\">c</p> <template v-else>d</template> e</div></template>";
    assert!(
        minified(Vue, conditional)
            .contains("<div>a <p v-if=\"b\">c</p> <template v-else>d</template> e")
    );
}

#[test]
fn minifying_keeps_what_a_compiler_or_a_server_needs() {
    for (dialect, kept) in [
        (Angular, "<ul><li><a routerLink=\"/\" b=\"\"><br/></a></li></ul>"),
        (Svelte, "<Button cupSize=\"2\"/><!-- svelte-ignore a -->"),
        (Blade, "<x-card userName=\"a\"/>"),
        (Php, "<rss version=\"2.0\"><link><?= $a ?></link></rss>"),
        (Jinja, "{% include 'a' %}\n<script>b()</script>\n"),
        (Html, "<!-- ko if: a --><b>a<!-- -->b</b><!-- /ko --><!--$--><!--/$--><!--esi <i> -->"),
        (
            Html,
            "<!-- #INCLUDE file=\"a\" --><b title=\"${a}\" id=\"%s\"></b><esi:include src=\"a\"/>",
        ),
    ] {
        assert_eq!(minified(dialect, kept), kept);
    }
    assert_eq!(minified(Html, "<b id=\"a%20b\"></b><!-- #footer -->"), "<b id=a%20b></b>");
    assert_eq!(minified(Go, "{{ a\r\n}}\r\n{{ b }}<hr>"), "{{ a\r\n}}\n{{ b }}<hr>");
}

#[test]
fn what_is_right_in_a_dialect_is_no_error() {
    for (dialect, text) in [
        (
            Vue,
            "<template><table><Row/><template v-for=\"a in b\"><tr/></template></table></template>",
        ),
        (Vue, "<template><p v-if=\"a\"><b id=c /></p><p v-else><b id=c /></p></template>"),
        (Svelte, "<Link on:click on:click={() => a > 1}>b</Link><Title>{c}<br></Title>"),
        (Blade, "<x-card><x-slot:title>a</x-slot><x-icon /></x-card>"),
        (Handlebars, "<Input @value={{a}}/><Card as |b|><:body>c</:body></Card>"),
        (Php, "<div><?php if ($a): ?></div><?php return; endif ?></div>"),
        (Twig, "<table><tr>{% set a %}<b>c</b>{% endset %}</tr></table>"),
        (Twig, "<div class=\"{{ a }}\">\n<main>\n"),
        (Twig, "</main>{{ a }}\n</div>\n"),
    ] {
        assert_eq!(codes(dialect, text), [""; 0], "{text}");
    }
    assert_eq!(codes(Vue, "<template><Button>a</button></template>"), ["mismatched-end-tag"]);
    assert_eq!(codes(Angular, "<div/>").len(), 1);
}

#[test]
fn the_rules_for_blocks_are_on_by_default_only_in_the_newer_dialects() {
    assert_eq!(codes(Svelte, "{#if a}<p>b</p>"), ["unclosed-block"]);
    assert_eq!(codes(Django, "{% if a %}<p>b</p>"), [""; 0]);
}

#[test]
fn no_fix_is_sure_where_the_text_may_be_no_markup() {
    for (dialect, text) in [
        (Django, "<p>{% blocktrans %}a < 3 &copy b{% endblocktrans %}</p>"),
        (Django, "{% block onload %}if (a < 3) b(){% endblock %}<hr>"),
        (Php, "<?php a() ?>if (b < 3) c()<hr>"),
        (Html, "<div class=panel>\n"),
        (Html, "</div>\n"),
        (Html, "<item><link>a</link></item>"),
    ] {
        assert_eq!(Checker::new().fix(&parse(dialect, text)).unwrap().source(), text);
    }
    let fixed = Checker::new().fix(&parse(Django, "<p>{{ a }} < 3</p>")).unwrap();
    assert_eq!(fixed.source(), "<p>{{ a }} &lt; 3</p>");
}

fn with_title(document: &Document, selector: &str, title: &str) -> Option<String> {
    let document = document.for_editing().unwrap();
    let mut editor = document.edit();
    editor.set_attribute(document.select_one(&selector.parse().unwrap()).unwrap(), "title", title);
    Some(editor.apply().ok()?.source().to_owned())
}

#[test]
fn an_edit_copies_the_template_syntax_that_it_is_given() {
    let value = "{% url \"a\" b<c %} \"d\"";
    let edited = with_title(&parse(Django, "<b title=\"\">"), "b", value);
    assert_eq!(edited.unwrap(), "<b title=\"{% url \"a\" b<c %} &quot;d&quot;\">");
    // In a plain page, no value can break out of its quotes.
    let page = Document::parse("<b title=\"\">").unwrap();
    assert_eq!(with_title(&page, "b", "{{ \"a\" }}").unwrap(), "<b title='{{ \"a\" }}'>");
    assert_eq!(with_title(&page, "b", "{{ \"'><script> }}"), None);
    let edited = with_title(&parse(Html, "<b>"), "b", "{{ \"a\" }}");
    assert_eq!(edited.unwrap(), "<b title=\"{{ &quot;a&quot; }}\">");
}

/// The source after an edit of the first element, or `None` if a template's syntax forbids it.
fn edited(dialect: Dialect, text: &str, edit: &str, name: &str, value: &str) -> Option<String> {
    let document = parse(dialect, text);
    let document = document.for_editing().unwrap();
    let element = document.select_one(&"a, x-a".parse().unwrap()).unwrap();
    let mut editor = document.edit();
    match edit {
        "set" => _ = editor.set_attribute(element, name, value),
        "remove" => _ = editor.remove_attribute(element, name),
        "class" => _ = editor.add_class(element, value),
        _ => _ = editor.set_text(element, value),
    }
    let result = editor.apply();
    let result = result.inspect_err(|it| assert_eq!(it.kind(), EditErrorKind::Template, "{it}"));
    Some(result.ok()?.source().to_owned())
}

#[test]
fn the_php_in_an_attribute_of_a_blade_component_is_copied() {
    for (name, value, written) in [
        (":b", "$a && $b < 2", Some("\"$a && $b < 2\"")),
        (":b", "$a->b(\"c\")", Some("'$a->b(\"c\")'")),
        (":b", "\"a\" . 'b'", None),
        ("::b", "a && b", Some("\"a &amp;&amp; b\"")),
        ("b", "{{ __(\"Hi\") }}", Some("'{{ __(\"Hi\") }}'")),
    ] {
        for old in ["<x-a></x-a>".to_owned(), format!("<x-a {name}=\"c\"></x-a>")] {
            let new = written.map(|it| format!("<x-a {name}={it}></x-a>"));
            assert_eq!(edited(Blade, &old, "set", name, value), new);
        }
    }
}

#[test]
fn an_attribute_that_code_makes_is_not_edited() {
    for (dialect, attribute, edit, name) in [
        (Svelte, "{href}", "set", "href"),
        (Svelte, "{href}", "remove", "href"),
        (Svelte, "{class}", "class", ""),
        (Svelte, "class={[b, c]}", "class", ""),
        (Svelte, "class={{ b: c }}", "class", ""),
        (Blade, "@class(['b' => $c])", "class", ""),
        (Blade, "@disabled($b)", "remove", "disabled"),
        (Blade, "{{ $attributes->merge([\"class\"=>\"b\"]) }}", "class", ""),
        (Blade, "{{ $attributes->class(['b']) }}", "set", "class"),
    ] {
        let text = format!("<a {attribute}>b</a>");
        assert_eq!(edited(dialect, &text, edit, name, "d"), None, "{text}");
        let with_id = format!("<a {attribute} id=\"d\">b</a>");
        assert_eq!(edited(dialect, &text, "set", "id", "d"), Some(with_id));
    }
}

#[test]
fn braces_that_are_only_text_are_escaped_for_angular() {
    let with_text = |text| edited(Angular, "<a>b</a>", "text", "", text);
    assert_eq!(with_text("a {b} } c@d").unwrap(), "<a>a &#123;b&#125; &#125; c&#64;d</a>");
    for syntax in ["{{ a }}", "{a, plural, other {b}}", "@if (a) {b}"] {
        assert_eq!(with_text(syntax), Some(format!("<a>{syntax}</a>")));
    }
    assert_eq!(with_text("{a {{ b }} }"), None);
}

#[test]
fn text_that_code_captures_or_shows_as_written_is_copied() {
    let inner = "\n// c\nif (a < 2)   b();\n";
    for (dialect, start, end) in [
        (Php, "<?php ob_start(); ?>", "<?php $a = ob_get_clean(); ?>"),
        (Php, "<?php ob_start(); ob_start(); ob_end_clean() ?>", "<?php a(ob_get_contents()) ?>"),
        (Php, "<?php echo \"<script>\"; ?>", "<?php echo \"</script>\"; ?>"),
        (Php, "<?= '<PRE class=a>' ?>", "<?= '</pre>' ?>"),
        (Blade, "@php ob_start() @endphp", "@php ob_end_clean() @endphp"),
        (Erb, "<%= content_tag :pre do %>", "<% end %>"),
        (Erb, "<%= tag.pre(class: 'a') do %><b>a</b>", "<% end %>"),
        (Svelte, "<p style:white-space=\"pre\">", "</p>"),
        (Svelte, "<svelte:options preserveWhitespace /><p>", "</p>"),
        (Angular, "<p [style.white-space]=\"'pre'\">", "</p>"),
        (Vue, "<p :style=\"{ whiteSpace: 'pre' }\">", "</p>"),
    ] {
        let text = format!("<div>\n  {start}{inner}{end}\n</div>\n");
        let mut results = vec![formatted(dialect, &text), minified(dialect, &text)];
        if matches!(dialect, Php | Blade) {
            results.push(Checker::new().fix(&parse(dialect, &text)).unwrap().source().to_owned());
        }
        assert!(results.iter().all(|it| it.contains(inner)), "{results:?}");
    }
    for code in ["ob_start()", "echo '<pre>a</pre>'"] {
        assert!(minified(Php, &format!("<?php {code} ?><p>a   b</p>")).contains("a b"));
    }
}

#[test]
fn a_block_shows_smarty() {
    let language = |text| Document::parse(text).unwrap().unsupported_language().map(|it| it.name());
    for text in ["<p>a{if $a < 2}b{/if}", "<ul>{foreach from=$a item=b}<li>{/foreach}</ul>"] {
        assert_eq!(language(text), Some("Smarty"), "{text}");
    }
    for text in [
        "<p>{#if $a}b{/if}",
        "<p>{{if $a}}b{{/if}}",
        "<p><code>{if $a}b{/if}</code>",
        "<script>'{if $a}b{/if}'</script>",
    ] {
        assert_eq!(language(text), None, "{text}");
    }
}

#[test]
fn a_tag_with_bindings_keeps_its_name() {
    let partial = "<Button :userId=\"a\" @click=\"b\">c</Button><Button>d</Button><B>e</B>";
    let scrubbed = Scrubber::new().scrub(&Document::parse(partial).unwrap()).unwrap();
    assert_eq!(scrubbed.source(), partial.replace("B>", "b>"));
}

#[test]
fn only_angular_has_a_reference_to_a_kept_space() {
    assert_eq!(codes(Angular, "<p>a&ngsp;b</p>"), [""; 0]);
    assert_eq!(codes(Vue, "<p>a&ngsp;b</p>"), ["unknown-named-character-reference"]);
}

#[test]
fn a_selector_tells_a_component_from_the_element_of_its_name() {
    let component = parse(Svelte, "<button/><Button/>");
    assert_eq!(with_title(&component, "Button", "a").unwrap(), "<button/><Button title=\"a\"/>");
    assert_eq!(with_title(&component, "button", "a").unwrap(), "<button title=\"a\"/><Button/>");
}

#[test]
fn a_class_that_is_glued_to_a_statement_is_a_hidden_match() {
    let template =
        parse(Django, "<b class=\"a{% if b %} c{% endif %}\"></b>{# <i class=c> #}<u class=c>");
    let hidden = template.for_editing().unwrap().hidden_matches(&".c".parse().unwrap());
    assert_eq!(Vec::from_iter(hidden.iter().map(|tag| tag.start)), [0]);
}

#[test]
fn a_url_that_is_wrapped_with_crlf_can_be_rewritten() {
    for href in
        ["http://a.test/b\r\nc", "http://a.test/\r\n\r\nb\r\nc", "http://a.test/b&#13;\r\nc"]
    {
        let page = Document::parse(format!("<a href=\"{href}\">")).unwrap();
        let rewritten = page.links().rewrite(|link| Some(link.url().into_owned())).unwrap();
        assert_eq!(rewritten.source(), "<a href=\"http://a.test/bc\">");
    }
}

#[test]
fn soup_in_every_dialect_keeps_its_words_and_settles() {
    #[rustfmt::skip]
    const PARTS: [&str; 48] = [
        "<div>", "</div>", "<b>", "</b>", "<Link ", "</Link>", "<p a=", ">", "/>", "\"", "'", "`",
        " ", "\n", "\r\n", "\n  ", "é", "a", "{", "}", "{{", "}}", "{%", "%}", "{#", "#}", "-", "<%",
        "%>", "<?php", "?>", "{% if a %}", "{% endif %}", "{{ end }}", "{{#if a}}", "{/if}", "@if (",
        ")", "@endif", "@", " do ", "end", "#", "/", "\\", "<script>", "<!--", "-->",
    ];
    let mut state = 12u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let words =
        |document: &Document| document.source().split_ascii_whitespace().collect::<String>();
    for dialect in TEMPLATES.into_iter().cycle().take(3000) {
        let text: String = (0..below(24)).map(|_| PARTS[below(PARTS.len())]).collect();
        let document = parse(dialect, &text);
        let once = formatted(dialect, &text);
        assert_eq!(words(&parse(dialect, &once)), words(&document), "{dialect:?} {text:?}");
        let minified = Scrubber::minify().scrub(&document).unwrap();
        let again = Scrubber::minify().scrub(&minified).unwrap();
        assert_eq!(again.source(), minified.source(), "{dialect:?} {text:?}");
        Checker::new().fix(&document).unwrap();
        document.for_editing().unwrap().hidden_matches(&"b".parse().unwrap());
    }
}

#[test]
fn changing_and_checking_are_linear() {
    let long_selector = "a".repeat(190);
    for pattern in [
        "<svg>|*<style>a{display:inline}",
        "<svg>|*<style>a{b:c}",
        "<style>:is(|*x#,|y){display:inline}</style>|*<p>x</p>",
        "<style>p|*:not(b)|{display:inline}</style>|*<p>x</p>",
        &format!("<style>{long_selector}{{|*&|{{display:inline}}}}</style><p>x"),
        "*<!-- tureen-fmt-ignore -->|<p>x|*          ",
        "*{{{{ |{{{{/|*aaaaa",
        "<p>|*{% if a %}\n|*{% endif %}\n",
        "*{% for a in b %}<i>|*</i>{% endfor %}",
        "*<p *ngIf=a id=b>",
        "<p v-if=a>|*<b :c={{ d }}>",
        "<pre>|*{# |</pre>#}",
        "<p v-if=a :b=|*{{c}}|>",
        "{% if a %}|*<?php |{% endif %}",
        "{{#if a}}{{/if}}<%|*{{#if a}}<% {{/if}}|%>",
        "<p>|*<?php ob_start(); echo '<pre>' ?>a|*<?php ob_end_clean() ?>",
    ] {
        assert_linear(pattern, "fmt, scrub and check", |text| {
            let document = Document::parse(text).unwrap();
            crate::probe::steps(Formatter::new().format(&document).unwrap().source().len() / 8);
            _ = (Scrubber::minify().scrub(&document), Checker::new().check(&document));
        });
    }
}

#[test]
fn many_edits_to_one_tag_are_linear() {
    assert_linear("*a# ", "set_attribute and add_class", |names| {
        let document = Document::parse("<p>").unwrap();
        let (element, mut editor) =
            (document.body().unwrap().first_child().unwrap(), document.edit());
        for name in names.split_whitespace() {
            editor.set_attribute(element, name, "x");
            editor.add_class(element, name);
        }
        assert!(editor.apply().unwrap().source().len() > 2 * names.len());
    });
}
