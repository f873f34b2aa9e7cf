//! `edit` with renames, values from the element, and a file of edits.

use crate::{Folder, Ran, pipe, tureen};

const BOOTSTRAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bootstrap-5.toml");

#[test]
fn each_flag_makes_its_change() {
    for (flag, value, after) in [
        ("--rename-attr", "data-*=x-*", "<b class='-m a' x-c=d>E f</b>"),
        ("--rename-class", "-m=n", "<b class='n a' data-c=d>E f</b>"),
        ("--set-attr-from", "id=slug", "<b class='-m a' data-c=d id=\"e-f\">E f</b>"),
        ("--set-attr-from", "data-c=text", "<b class='-m a' data-c=\"E f\">E f</b>"),
        ("--set-attr-from", "class=@data-c", "<b class='d' data-c=d>E f</b>"),
    ] {
        let ran = pipe("<b class='-m a' data-c=d>E f</b>", &["edit", "b", flag, value]);
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, after, ""), "{flag} {value}");
    }
}

#[test]
fn warnings_have_their_places_in_json_too() {
    let ran = pipe("\n<b class='a c'>", &["edit", "*", "--rename-class", "a=c", "--json"]);
    let warning = &ran.rows()[0]["warnings"][0];
    assert_eq!((&warning["line"], &warning["column"]), (&2.into(), &11.into()));
    assert!(ran.err.contains(warning["message"].as_str().unwrap()), "{}", ran.err);
}

#[test]
fn a_bad_pair_is_one_error_that_names_its_flag() {
    for (flag, value) in
        [("--rename-attr", "a"), ("--rename-class", "a=*"), ("--set-attr-from", "a=b")]
    {
        let ran = pipe("<b>", &["edit", "b", flag, value]);
        assert_eq!((ran.status, &*ran.out), (2, ""));
        assert!(ran.err.contains(&format!("{flag} \"{value}\": ")), "{}", ran.err);
    }
}

#[test]
fn a_file_of_edits_runs_them_all_on_the_page_as_it_was() {
    let edits = "\u{FEFF}version = 1\r\n[[edit]]\r\nrename-class = { a = 'b' }\r\n\
        [[edit]]\r\nselect = '.a'\r\nset-attr = { z = '1', y = '2' }\r\nremove-attr = ['c']\r\n\
        [[edit]]\r\nselect = '.b'\r\nadd-class = 'old'\r\nwarn = 'look'\r\n";
    let page = "<p class=a c>\n<template><p class='b'></template>";
    let folder = Folder::with(&[("e.toml", edits), ("a/x.html", page), ("y.html", page)]);
    let ran = folder.run(&["edit", "--edits", "e.toml", "--write", "a", "y.html"]);
    assert_eq!(ran.status, 0);
    assert!(ran.err.contains("y.html: warning: line 2, column 11: look\n2 files"), "{}", ran.err);
    let after = "<p class=b z=\"1\" y=\"2\">\n<template><p class='b old'></template>";
    assert_eq!(std::fs::read_to_string(folder.path("a/x.html")).unwrap(), after);

    let mut piped = tureen(&["edit", "--edits", "e.toml"]);
    assert_eq!(Ran::of(piped.current_dir(folder.path("")).write_stdin(page)).out, after);
    assert_eq!(folder.run(&["edit", "--edits", "e.toml", "--remove", "y.html"]).status, 2);
}

#[test]
fn a_mistake_in_the_file_is_reported_with_its_line() {
    let edit = |rest: &str| format!("version = 1\n\n[[edit]]\n{rest}");
    for (text, message) in [
        ("[[edit]]".to_owned(), "1: a file of edits starts with `version = 1`"),
        ("\nversion = 2\nnew = 1".to_owned(), "2: this tureen reads version 1, not 2"),
        ("version = 1".to_owned(), "1: there is no [[edit]]"),
        (edit("select = 'a'"), "3: this edit changes nothing"),
        (edit("\nadd-class = 'a'"), "5: this needs a `select`"),
        (edit("remove = true\nselect = 'a >'"), "5: invalid selector"),
        (edit("select = 'a'\nremov = true"), "5: unknown field `remov`"),
        (edit("select = 'a'\nadd-class = 1"), "5: invalid type"),
        (edit("select = 'a'\nset-attr = { 'a b' = '' }"), "5: \"a b\" is not a valid name"),
        (edit("select = 'a'\nset-attr-from.id = 'txt'"), "5: a value comes from"),
        (edit("[edit.rename-class]\na = 'b'\nc = '*'"), "6: \"*\" must have as many"),
        (edit("select = 'a"), "4: "),
    ] {
        let folder = Folder::with(&[("e.toml", &text), ("a.html", "<a>")]);
        let ran = folder.run(&["edit", "--edits", "e.toml", "a.html"]);
        assert_eq!((ran.status, &*ran.out), (2, ""));
        assert!(ran.err.contains(&format!("e.toml:{message}")), "{text}\n{}", ran.err);
    }
}

#[test]
fn the_move_to_bootstrap_5_spares_other_libraries_and_can_be_run_twice() {
    let before = "<a class='sr-only sr-only-focusable' data-toggle=tab data-target=#a></a>\
        <p data-toggle=lightbox data-target=b class='form-group mb-0 text-md-right'>\
        <select class=form-control></select><span class=input-group-append><b></b></span>";
    let after = "<a class='visually-hidden-focusable' data-bs-toggle=tab data-bs-target=#a></a>\
        <p data-toggle=lightbox data-target=b class='form-group mb-0 text-md-end'>\
        <select class=form-select></select><b></b>";
    for page in [before, after] {
        let ran = pipe(page, &["edit", "--edits", BOOTSTRAP]);
        assert_eq!((ran.status, &*ran.out), (0, after), "{}", ran.err);
    }
}

#[test]
fn the_move_to_bootstrap_5_warns_of_what_it_must_leave() {
    let wrapper = |rest| format!("<div class=\"input-group-append\" {rest}><b>c</b></div>");
    for (dialect, page, warning) in [
        ("vue", &*wrapper("v-if=\"a\" @click=\"b\""), "not unwrapped"),
        ("angular", &wrapper("*ngIf=\"a\""), "not unwrapped"),
        ("django", &wrapper("{% if a %}hidden{% endif %}"), "not unwrapped"),
        ("html", &wrapper("style=display:none"), "not unwrapped"),
        ("html", &wrapper("id=a"), "not unwrapped"),
        ("html", "<label class=input-group-append>a</label>", "move the content"),
        ("html", "<button class=close onclick=a()>&times;</button>", "no class close"),
        ("django", "<a data-toggle=\"{% if a %}tab{% else %}pill{% endif %}\">", "code chooses"),
        ("django", "<a data-toggle=\"{{ a }}\">", "code chooses"),
        ("vue", "<a :data-toggle=\"a\"></a>", "code chooses"),
        ("angular", "<a [attr.data-dismiss]=\"a\"></a>", "code chooses"),
    ] {
        let ran = pipe(page, &["edit", "--edits", BOOTSTRAP, "--dialect", dialect]);
        assert_eq!((ran.status, &*ran.out), (0, page), "{}", ran.err);
        assert!(ran.err.contains(warning), "{page}: {}", ran.err);
    }
}

#[test]
fn the_move_to_bootstrap_5_empties_only_a_cross() {
    let moved = |content: &str| {
        let page = format!("<button class=close data-dismiss=modal>{content}</button>");
        pipe(&page, &["edit", "--edits", BOOTSTRAP])
    };
    let start = "<button class=btn-close data-bs-dismiss=modal";
    for cross in
        ["", "\n &times; ", "<span aria-hidden=true>×</span>", "<i class='fa fa-times'></i>"]
    {
        let ran = moved(cross);
        assert_eq!((ran.out, &*ran.err), (format!("{start} aria-label=\"Close\"></button>"), ""));
    }
    for other in [
        "{% trans \"Close\" %}",
        "<?= $close ?>",
        "Fermer",
        "<span aria-hidden=true>{{ icon }}</span>",
        "<img src=a.png>",
    ] {
        let ran = moved(other);
        assert_eq!(ran.out, format!("{start}>{other}</button>"));
        assert!(ran.err.contains("draws its own cross"), "{other}: {}", ran.err);
    }
}

#[test]
fn the_move_to_bootstrap_5_takes_only_sizes_for_spacing() {
    let ran =
        pipe("<p class='pr-title ml-model pr-2 ml-md-auto'>", &["edit", "--edits", BOOTSTRAP]);
    assert_eq!(ran.out, "<p class='pr-title ml-model pe-2 ms-md-auto'>");
}

#[test]
fn unwrapping_warns_of_the_logic_that_goes_with_a_tag() {
    for (attributes, is_warned) in [
        ("v-if=a", true),
        ("*ngIf=a", true),
        ("th:each=a", true),
        ("class='{% if a %}b{% endif %}'", true),
        ("id=a xml:lang=en title='{{ b }}'", false),
    ] {
        let ran = pipe(&format!("<p><b {attributes}>c</b></p>"), &["edit", "b", "--unwrap"]);
        assert_eq!((ran.status, &*ran.out), (0, "<p>c</p>"));
        assert_eq!(ran.err.contains("lost with this tag"), is_warned, "{attributes}");
    }
}
