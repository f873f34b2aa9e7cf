use crate::reading::template::{BlockFault, Pieces, Role};
use crate::tests::growth::assert_linear;
use crate::{Dialect, Dialect::*, Parser};

fn read(dialect: Dialect, text: &str) -> Pieces {
    Pieces::clone(&Pieces::of(&Parser::new().dialect(dialect).parse(text).unwrap()))
}

fn written(dialect: Dialect, text: &str) -> Vec<&str> {
    read(dialect, text).all().iter().map(|piece| piece.span.of(text)).collect()
}

#[test]
fn a_piece_ends_where_its_engine_ends_it() {
    for (dialect, piece) in [
        (Django, "{{ it's }}"),
        (Django, "{% if a == \"%}"),
        (Django, "{% comment %}<b>{% if %}{% endcomment %}"),
        (Jinja, "{{ {'a': {'b': '}}'}} }}"),
        (Jinja, "{%- set a = '%}' -%}"),
        (Twig, "{{ a # it's\n }}"),
        (Twig, "{##}"),
        (Twig, "{{ \"a #{ b ~ \"}}\" } <B>\" }}"),
        (Liquid, "{% liquid\n # don't\n echo '<b>'\n%}"),
        (Liquid, "{% comment %}{% comment %}a{% endcomment %}<i>{%- endcomment %}"),
        (Liquid, "{% style %}a > b {}{% endstyle %}"),
        (Liquid, "{% capture a %}<b id=\"{% endcapture %}"),
        (Go, "{{ replace `\\` \"}}\" '\"' }}"),
        (Go, "{{- /* }} */ -}}"),
        (Handlebars, "{{~!-- {{a}} --~}}"),
        (Handlebars, "{{{ a \"}}\" [it's] }}}"),
        (Handlebars, "{{{{raw}}}}{{a}}{{{{/raw}}}}"),
        (Erb, "<%= \"100%%>\" %>"),
        (Erb, "<%= javascript_tag do %>a < b<% end %>"),
        (Php, "<?php $a = '?>' . \"{$b[\"?>\"]}\"; /* ?> */ ?>"),
        (Php, "<?php // it's ?>"),
        (Php, "<?\n$a = <<<'A'\n it's ?>\n A; #[B('?>')] ?>"),
        (Blade, "@include('a)', ['b' => c($d < 1)])"),
        (Blade, "@php\n// it's\n@endphp"),
        (Blade, "{{-- {{ $a }} --}}"),
        (Blade, "{!! $a->b !!}"),
        (Angular, "{{ a < b ? '}}' : c }}"),
        (Angular, "@let a = ';' < b;"),
        (Angular, "{n, plural, =1 {<b>one</b>} other {{{n}}}}"),
        (Vue, "{{ a<b }}"),
        (Svelte, "{a.map((b) => { return `}${c['}']}` }) // it's }\n}"),
        (Svelte, "{a.split(/['}]/).length / 2}"),
    ] {
        let text = format!("<p>é {piece} it's</p>");
        assert_eq!(written(dialect, &text), [piece], "{dialect:?}");
    }
}

#[test]
fn what_only_looks_like_code_is_no_piece() {
    for (dialect, text) in [
        (Blade, "<a href=/@a @click.away=\"b\">c@d.test @@if</a>"),
        (Angular, "<style>a {}</style><!-- {{ a }} --><p>@soup</p>"),
        (Svelte, "<script>if (a) { b }</script><!-- {a} -->"),
        (Vue, "<template><p title=\"{{ a }}\"></p></template>"),
        (Php, "<?xml version=\"1.0\"?>"),
    ] {
        assert_eq!(written(dialect, text), [""; 0], "{dialect:?}");
    }
}

#[test]
fn code_in_a_tag_and_in_a_foreign_block_is_a_piece() {
    let vue = "<template><a :b=\"c&&d\"/></template><i18n>{\"<\": 1}</i18n>";
    assert_eq!(written(Vue, vue), ["c&&d", "{\"<\": 1}"]);
    assert_eq!(written(Svelte, "<a {b} c={d > 1} e=\"f {\"g\"}\">"), ["{b}", "{d > 1}", "{\"g\"}"]);
    assert_eq!(written(Angular, "<a [class.w-1/2]=\"b\" c=\"{{d}}\">"), ["[class.w-1/2]", "{{d}}"]);
    assert_eq!(written(Php, "<p>{{ a < b }}<?= $c ?>"), ["{{ a < b }}", "<?= $c ?>"]);
}

#[test]
fn each_language_tells_its_blocks() {
    use Role::*;
    for (dialect, text) in [
        (Django, "{% load a %}{% mine %}{{ b }}{% else %}{% endmine %}"),
        (Twig, "{% block a b %}{% for a in b %}{{ a }}{% else %}{% endfor %}"),
        (Go, "{{ $a = 1 }}{{- with .A }}{{ . }}{{ else if .B }}{{ end -}}"),
        (Handlebars, "{{> a}}{{#> (b c)}}{{d}}{{else}}{{/undefined}}"),
        (Handlebars, "{{> a}}{{#> b}}{{$c}}{{^}}{{/b}}"),
        (Erb, "<% a if b %><%= f(:end) do |c| # if %><%= d.end %><% else %><% end if e %>"),
        (Erb, "<% a(); %><% if (b) { %><%= c %><% } else { %><% } %>"),
        (
            Php,
            "<?php if ($a) { b(); } ?><?php c(); IF ($d): ?><?php _e('e') ?><?php else: ?><?php endif ?>",
        ),
        (Blade, "@section('a', 'b') @auth {{ $c }} @else @endif"),
        (Svelte, "{@const a = 1}{#each b as c}{@html c}{:else}{/each}"),
    ] {
        let pieces = read(dialect, &format!("<p>{text}"));
        let roles: Vec<_> = pieces.all().iter().map(|it| it.role).collect();
        assert_eq!(roles, [Statement, Opens, Output, Branches, Closes], "{text}");
        assert_eq!(pieces.block_faults, [], "{text}");
    }
}

#[test]
fn a_faulty_block_is_blamed_once() {
    for (dialect, text, expected) in [
        (Django, "{% if a %}{% for b in c %}{% endif %}", "unclosed {% for b in c %}"),
        (Jinja, "{% if a %}\n  {% if b %}\n{% endif %}", "unclosed {% if b %}"),
        (Liquid, "{% if a %}{% for b in c %}{% endif %}{% endfor %}", "crossed {% endif %}"),
        (Django, "{% mine %}{% endother %}{% endif %}", "stray {% endif %}"),
        (Go, "{{ if .A }}{{ end }}{{end}}", "stray {{end}}"),
        (Handlebars, "{{#each a}}", "unclosed {{#each a}}"),
        (Erb, "<% a.each do |b| %>", "unclosed <% a.each do |b| %>"),
        (Php, "<?php if ($a) { ?>", "unclosed <?php if ($a) { ?>"),
        (Blade, "@foreach ($a as $b) @if ($b) @endforeach", "unclosed @if ($b)"),
        (Angular, "@if (a) {", "unclosed @if (a) {"),
        (Svelte, "{#if a}{/if}{/each}", "stray {/each}"),
    ] {
        let shown = |fault: &BlockFault| match fault {
            BlockFault::Unclosed(piece) => format!("unclosed {}", piece.of(text)),
            BlockFault::Stray(piece) => format!("stray {}", piece.of(text)),
            BlockFault::Crossed { closer, .. } => format!("crossed {}", closer.of(text)),
        };
        assert_eq!(Vec::from_iter(read(dialect, text).block_faults.iter().map(shown)), [expected]);
    }
}

#[test]
fn lexing_is_linear() {
    for (dialect, patterns) in [
        (
            Django,
            &["*{{ |}}", "*{% comment %}", "*{% verbatim %}", "*{% if a %}|*{% endfor %}"][..],
        ),
        (Jinja, &["*{{ ( }}", "*{{ ' ", "*{% block js %}|a|*{% endblock %}"]),
        (Go, &["*{{ ` }}`|`", "*{{/* "]),
        (Handlebars, &["*{{ [ }}", "*{{!-- }}", "*{{{{ |{{{{/", "*<:a"]),
        (Erb, &["*<% %%>", "*<%-- %>", "<% |*do |%>"]),
        (Php, &["*<? '", "<?php |*{"]),
        (Blade, &["*@if( ", "*@php "]),
        (Angular, &["*{", "*@if (", "*<a b=\"{{\">", "*<script>"]),
        (Vue, &["*<docs>", "*{{"]),
        (Svelte, &["*{", "*<a b={`>"]),
    ] {
        for pattern in patterns {
            assert_linear(pattern, dialect.name(), |text| _ = read(dialect, text));
        }
    }
}
