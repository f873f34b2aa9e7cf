use super::*;
use crate::tests::growth::assert_linear;

fn pieces(html: &str) -> Vec<(&str, Role)> {
    let pieces = Pieces::of(&Document::parse(html).unwrap());
    pieces.all().iter().map(|piece| (piece.span.of(html), piece.role)).collect()
}

#[test]
fn a_piece_ends_at_its_own_closer() {
    for piece in [
        "{{ a }}",
        "{{{ raw }}}",
        "{{ f({\"a\": {\"b\": 1}}, \"}}\") }}",
        "{{ it's }}",
        "{{ printf \"</a>\" }}",
        "{% if a<b %}",
        "{% url \"x\" %}",
        "{# <p>it's</p> #}",
        "{{!-- {{a}} --}}",
        "{{- /* </p> }} */ -}}",
        "<%= a > b %>",
        "<?php $a->b ?>",
        "<?= '</p>' ?>",
    ] {
        let html = format!("<p>é {piece} it's</p>}}}}");
        assert_eq!(pieces(&html).iter().map(|it| it.0).collect::<Vec<_>>(), [piece]);
    }
}

#[test]
fn stray_braces_are_no_pieces() {
    for html in [
        "<p>{{ open</p><p>}}",
        "<style>@media x{#a{top:0}}</style><p>#}",
        "<script>s = '<%'</script><p>5 %>",
        "<?xml version='1.0'?>",
    ] {
        assert!(pieces(html).is_empty(), "{html}");
    }
}

#[test]
fn blocks_are_told_from_other_statements() {
    use Role::*;
    for html in [
        "{% load a %}{%- if a -%}{{ b }}{% else %}{% endif %}",
        "{{> head}}{{#if a}}{{b}}{{else}}{{/if}}",
        "{{ $a := 1 }}{{- range .A }}{{ range | upper }}{{ else }}{{ end -}}",
        "<% a = 1 %><% b.each do |c| %><%= c %><% else %><% end %>",
        "<?php f(); ?><?php if ($a): ?><?= $b ?><?php else: ?><?php endif; ?>",
        "<?php f(); ?><?php if ($a) { ?><?php echo 1 ?><?php } else { ?><?php } ?>",
    ] {
        let roles: Vec<_> = pieces(html).iter().map(|it| it.1).collect();
        assert_eq!(roles, [Statement, Opens, Output, Branches, Closes], "{html}");
    }
}

#[test]
fn masking_keeps_tags_whole() {
    let html = "<div{% if a>b %} id=\"{% url \"x\" %}\"{% endif %}><h{{n}}>é</h{{n}}></div>";
    let original = Document::parse(html).unwrap();
    let masked = crate::reading::Reading::new(&original, false).unwrap();
    let div = masked.masked.root().first_child().unwrap();
    assert_eq!((div.name(), div.span()), ("div", Some(0..html.len())));
    assert!(div.first_child().unwrap().end_tag().is_some());
}

#[test]
fn a_name_with_template_syntax_is_found_as_it_is_written() {
    let template = Document::parse("<a {{ key }}=1>").unwrap().as_template().unwrap().unwrap();
    for view in [template.as_written(), template] {
        assert_eq!(view.root().first_child().unwrap().attribute("{{ key }}").unwrap(), "1");
    }
}

#[test]
fn a_tag_inside_a_piece_encloses_no_later_piece() {
    for html in ["{# <script> #}<p>{% if a<b %}", "{# <!-- #}<p>{% if a<b %}"] {
        let template = Document::parse(html).unwrap().as_template().unwrap().unwrap();
        assert_eq!(template.root().last_child().unwrap().text_content(), "{% if a<b %}");
    }
}

#[test]
fn finding_is_linear() {
    for pattern in ["*{{", "*{{ '", "*{% \"{%\" ", "*{#", "*<%", "*{{ {", "*{{/* ", "*{{ a }}"] {
        assert_linear(pattern, "pieces", |html| _ = pieces(html));
    }
}
