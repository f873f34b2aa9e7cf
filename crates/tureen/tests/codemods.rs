//! Renames and values from the element: what each writes, warns of and refuses.

use tureen::{
    Codemod, Dialect, Document, EditAction, EditErrorKind, Edited, Parser, Renames, ValueFrom,
};

/// `.old=new` is about a class, and `old=new` about an attribute.
fn renames(pairs: &[&str]) -> Renames {
    pairs.iter().fold(Renames::new(), |renames, pair| {
        let (old, new) = pair.split_once('=').unwrap();
        match old.strip_prefix('.') {
            Some(class) => renames.class(class, new).unwrap(),
            None => renames.attribute(old, new).unwrap(),
        }
    })
}

fn run(codemod: &Codemod, dialect: &str, html: &str) -> Edited {
    let page = Parser::new().dialect(dialect.parse::<Dialect>().unwrap()).parse(html).unwrap();
    codemod.apply(&page.for_editing().unwrap()).unwrap()
}

/// Each case is the page, the result, and the text at each warning.
#[track_caller]
fn check(pairs: &[&str], dialect: &str, cases: &[(&str, &str, &[&str])]) {
    let codemod = Codemod::new().everywhere(renames(pairs));
    for &(before, after, warned) in cases {
        let edited = run(&codemod, dialect, before);
        assert_eq!(edited.document().source(), if after.is_empty() { before } else { after });
        let places = edited.warnings().iter().map(|it| before[it.span()].trim());
        assert_eq!(Vec::from_iter(places), warned, "{before}");
    }
}

#[test]
fn only_the_name_changes() {
    check(
        &["data-*=data-bs-*", ".ml-*=ms-*", ".wide=d-block w-100"],
        "html",
        &[
            ("<a\r\n DATA-x = 'y' b data-z>", "<a\r\n data-bs-x = 'y' b data-bs-z>", &[]),
            ("<a data-bs-x=1 data-y=2 data-y=3>", "<a data-bs-x=1 data-bs-y=2 data-bs-y=3>", &[]),
            ("<a CLASS=' a\tml-2\n xml-2 ML-2 '>", "<a CLASS=' a\tms-2\n xml-2 ML-2 '>", &[]),
            ("<a class=ml-2 title=ml-2>ml-2", "<a class=ms-2 title=ml-2>ml-2", &[]),
            ("<a class=wide>", "<a class=\"d-block w-100\">", &[]),
            ("<a class='ml-[&>p] m&#108;-2'>", "<a class='ms-[&>p] ms-2'>", &[]),
            ("<a class='a&#32;ml-2'>", "", &["a&#32;ml-2"]),
            ("<p><b class=ml-1>a<p>b", "<p><b class=ms-1>a<p>b", &[]),
            ("<template><template><p data-a>", "<template><template><p data-bs-a>", &[]),
            ("<p><body class=ml-1 data-a>", "<p><body class=ms-1 data-bs-a>", &[]),
            ("<svg><g data-a=b /></svg>", "<svg><g data-bs-a=b /></svg>", &[]),
        ],
    );
}

#[test]
fn the_most_exact_name_wins_and_nothing_is_renamed_twice() {
    let pairs = [".ml-x=ml-x", ".ml-md-*=md-*", ".ml-*=ms-*", ".a=b", ".b=a", ".c-*-o-*=o-*-*"];
    let case = ("<p class='ml-x ml-md-1 a b c-s-o-2'>", "<p class='ml-x md-1 b a o-s-2'>", &[][..]);
    check(&pairs, "html", &[case]);
    check(&["a=b", "b=a"], "html", &[("<p a=1 b=2>", "<p b=1 a=2>", &[])]);
}

#[test]
fn a_name_that_is_there_already_is_merged_and_told() {
    check(
        &[".a=z", ".b=z", "x=y"],
        "django",
        &[
            ("<p class='a b z'>", "<p class='z'>", &["a", "b"]),
            ("<p class='a a'>", "<p class='z z'>", &[]),
            ("<p class='z a b'>", "<p class='z'>", &["a", "b"]),
            ("<p class='b c a d'>", "<p class='z c d'>", &["a"]),
            ("<p class='z{% if c %} a{% endif %}'>", "<p class='z{% if c %} {% endif %}'>", &["a"]),
            ("<p class='a {% if c %}z{% endif %}'>", "<p class='z {% if c %}z{% endif %}'>", &[]),
            ("<p x=1 y='1'>", "<p y='1'>", &["x"]),
            (
                "<p {% if c %}x='1'{% else %}y='2'{% endif %}>",
                "<p {% if c %}y='1'{% else %}y='2'{% endif %}>",
                &[],
            ),
        ],
    );
}

#[test]
fn a_rename_that_would_lose_a_value_or_move_a_node_is_refused() {
    let codemod = Codemod::new().everywhere(renames(&["x=y", "w=y", "type=kind"]));
    for (html, kind) in [
        ("<p x=1 Y=2>", EditErrorKind::Overlap),
        ("<p x=1 w=2>", EditErrorKind::Overlap),
        ("<p x='1' {% if a %}y='1'{% endif %}>", EditErrorKind::Template),
        ("<table><input type=hidden></table>", EditErrorKind::Misplaced),
    ] {
        let page = Document::parse(format!("<i x></i>{html}")).unwrap();
        let page = page.for_editing().unwrap();
        assert_eq!(codemod.apply(&page).unwrap_err().kind(), kind, "{html}");
        let rest = codemod.apply_skipping(&page);
        assert_eq!(rest.document().source(), format!("<i y></i>{html}"));
        assert_eq!(rest.refused().len(), 1);
    }
}

#[test]
fn words_in_branches_are_renamed_if_they_are_whole() {
    let whole = [
        "<p class=\"ml-1{% if a > \"b\" %} hot{% endif %}\">",
        "<p class='{% if a %}hot{% elif b %}ml-1{% else %}{% endif %} ml-2'>",
        "<p class='a {% if b %}ml-1 {% endif %}hot {# ml-2 #}'>",
        "<p {% if a %}class='hot'{% else %}data-a{% endif %}>",
        "<p{% if a %} data-a=1{% endif %}>",
        "<p class='ml-{{ n }} ml-{% if a %}1{% else %}2{% endif %}'>",
        "<p class=\"{{ 'hot' if a == 'x' else 'b ml-1' }}\">",
    ];
    let pairs = [".ml-*=ms-*", ".hot=warm", ".is-hot=is-warm", "data-a=data-b"];
    for before in whole {
        let after = before.replace("ml-", "ms-").replace("hot", "warm").replace("data-a", "data-b");
        check(&pairs, "jinja", &[(before, &after.replace("# ms-", "# ml-"), &[])]);
    }
    check(
        &pairs,
        "jinja",
        &[
            ("<p class='is-{{ a }} no-{{ a }}'>", "", &["is-"]),
            ("<p class='hot{% if a %}ter{% endif %}'>", "", &["hot"]),
            ("<p class='{% if a %}red-{% endif %}hot'>", "", &["hot"]),
            ("<p class='hot {%- if a %}ter{% endif %}'>", "", &["hot"]),
            ("<p class='a {{ b }}' {{ c }}>", "", &["b", "{{ c }}"]),
            ("<p>{% include 'a' with b='x ml-2' %}", "", &["ml-2"]),
            ("<p class=\"{{ 'a' if b == 'hot' }}\">", "", &["hot"]),
        ],
    );
}

#[test]
fn the_strings_that_code_chooses_among_are_classes() {
    let pairs = [".hot=is-hot", ".ml-*=ms-*", "alt=title"];
    check(
        &pairs,
        "vue",
        &[
            (
                r#"<p :class="{ hot: hot, 'ml-1': a }">"#,
                r#"<p :class="{ 'is-hot': hot, 'ms-1': a }">"#,
                &[],
            ),
            (
                r#"<p :class="[a ? 'hot' : b && 'ml-1']">"#,
                r#"<p :class="[a ? 'is-hot' : b && 'ms-1']">"#,
                &[],
            ),
            (r#"<p :class="{ 'ml-1': a, 'ms-1': b }">"#, "", &["ml-1"]),
            (r#"<p :class="['hot'].includes(a)">"#, "", &["['hot'].includes(a)", "hot"]),
            (r#"<p :class="{ hot }">"#, "", &["{ hot }"]),
            (r#"<Pot :alt="a" /><p :alt>"#, r#"<Pot :title="a" /><p :alt>"#, &[":alt"]),
        ],
    );
    let angular = r#"<p [class.hot]="a" [attr.alt]="b" [ngClass]="{'ml-1': c}" [alt]="d">"#;
    let renamed = r#"<p [class.is-hot]="a" [attr.title]="b" [ngClass]="{'ms-1': c}" [alt]="d">"#;
    check(&pairs, "angular", &[(angular, renamed, &["[alt]"])]);
    check(
        &pairs,
        "svelte",
        &[
            (
                "<p class:hot={a} class={b ? 'ml-1' : ''}>",
                "<p class:is-hot={a} class={b ? 'ms-1' : ''}>",
                &[],
            ),
            (
                "<p class={{ hot: a }} class:hot>",
                "<p class={{ 'is-hot': a }} class:hot>",
                &["class:hot"],
            ),
        ],
    );
    let blade = r#"<p @class(['ml-1', 'hot' => $a])><b class="{{ $a ? 'hot' : '' }}">"#;
    check(&pairs, "blade", &[(blade, &blade.replace("hot", "is-hot").replace("ml", "ms"), &[])]);
    let php = r#"<p class="<?php echo $a ? "hot" : ''; ?> <?php if ($b): ?>hot<?php endif ?>">"#;
    check(&pairs, "php", &[(php, &php.replace("hot", "is-hot"), &[])]);
    let erb = r#"<p class="<%= 'hot' if a.hot? %>">"#;
    check(&pairs, "erb", &[(erb, &erb.replace("'hot", "'is-hot"), &[])]);
}

#[test]
fn old_names_in_scripts_and_styles_are_told() {
    let page = "<style>.close, [data-a] { close: 1 }</style>\
        <script>window.close(); $('.close')</script><p onclick=\"b('[data-a]')\">\
        <!--[if mso]><p data-a><![endif]--><!-- data-a --><p title=\"<b class='close'>\">";
    let warned = ["close", "data-a", "close", "data-a", "data-a", "close"];
    check(&[".close=btn-close", "data-a=data-b"], "html", &[(page, "", &warned)]);
    let only_code = r#"<?php close(); echo '<a class="a close">';"#;
    check(&[".close=btn-close"], "php", &[(only_code, "", &["close"])]);
}

#[test]
fn a_match_in_only_some_branch_gets_its_renames_and_a_warning_for_the_rest() {
    let page = "<p class='a{% if b %} c{% endif %}'>";
    let rename = || EditAction::RenameNames(renames(&[".a=z"]));
    for (actions, warnings) in [(vec![rename()], 0), (vec![rename(), EditAction::Remove], 1)] {
        let edited = run(&Codemod::new().edit(".a".parse().unwrap(), actions), "django", page);
        assert_eq!(edited.document().source(), page.replace("'a", "'z"));
        assert_eq!((edited.matches(), edited.warnings().len()), (1, warnings));
    }
}

#[test]
fn other_edits_follow_the_renames() {
    let actions = [
        EditAction::SetAttribute("src".into(), "blank.gif".into()),
        EditAction::RenameNames(renames(&["src=data-src", "alt=title", ".a=b"])),
        EditAction::SetAttributeFrom("aria-label".into(), "@alt".parse().unwrap()),
        EditAction::AddClass("c".into()),
    ];
    let codemod = Codemod::new().edit("img".parse().unwrap(), actions);
    assert_eq!(
        run(&codemod, "html", "<img src=a.png alt='x &amp; y' class='a'>").document().source(),
        "<img data-src=a.png title='x &amp; y' class='b c' src=\"blank.gif\" aria-label=\"x &amp; y\">"
    );
}

#[test]
fn renames_keep_the_encoding() {
    let page =
        Parser::new().parse_bytes(&b"<meta charset=latin1><p class='\xE9 a'>\xE9"[..]).unwrap();
    let edited = Codemod::new().everywhere(renames(&[".a=☃", ".é=è"])).apply(&page).unwrap();
    assert_eq!(edited.document().as_bytes(), b"<meta charset=latin1><p class='\xE8 &#9731;'>\xE9");
}

#[test]
fn names_and_stars_are_checked() {
    for (old, new) in [("a", "b-*"), ("*-*", "*"), ("a b", "c"), ("a", ""), ("", "a"), ("a", "<")] {
        assert!(Renames::new().class(old, new).is_err(), "{old} {new}");
        assert!(Renames::new().attribute(old, new).is_err(), "{old} {new}");
    }
    assert!(Renames::new().class(".a", ".b").is_err());
}

fn deriving(name: &str, source: ValueFrom) -> Codemod {
    Codemod::new().edit("h2".parse().unwrap(), [EditAction::SetAttributeFrom(name.into(), source)])
}

#[test]
fn slugs_are_unique_and_a_second_run_keeps_them() {
    let html = "<h2>Soup</h2><h2> <b>S</b>oup! </h2><p id=soup-1><a name=ale></a><h2>Ale</h2>\
        <h2>Chef’s crème, 2 × हिन्दी</h2><h2>味噌<br>汁<script>a</script></h2>";
    let codemod = deriving("id", ValueFrom::Slug);
    let once = run(&codemod, "html", html).into_document();
    let headings = "h2".parse().unwrap();
    let ids = Vec::from_iter(once.select(&headings).map(|it| it.attribute("id").unwrap()));
    assert_eq!(ids, ["soup", "soup-2", "ale-1", "chefs-crème-2-हिन्दी", "味噌-汁"]);
    let twice = codemod.apply(&once).unwrap();
    assert_eq!((twice.document().source(), twice.warnings()), (once.source(), &[][..]));
}

#[test]
fn a_value_that_is_not_known_is_left_with_a_warning() {
    let attribute = || ValueFrom::Attribute("a".into());
    for (html, source) in [
        ("<h2>?</h2>", ValueFrom::Slug),
        ("<h2>Soup {{ n }}</h2>", ValueFrom::Slug),
        ("<h2>{% if a %}Soup{% endif %}</h2>", ValueFrom::Text),
        ("<h2>&#123;{ secret }}</h2>", ValueFrom::Text),
        ("<h2 a='&#123;{ secret }}'></h2>", attribute()),
        ("<h2 {% if b %} a='1' {% endif %}></h2>", attribute()),
        ("<h2></h2>", attribute()),
    ] {
        let edited = run(&deriving("title", source), "django", html);
        assert_eq!((edited.document().source(), edited.warnings().len()), (html, 1));
    }
    let copied = run(&deriving("b", attribute()), "django", r#"<h2 a="{% url "c" %}">"#);
    assert_eq!(copied.document().source(), r#"<h2 a="{% url "c" %}" b="{% url "c" %}">"#);
    let replaced = run(&deriving("id", ValueFrom::Slug), "html", "<h2 id=old>New</h2>");
    assert!(replaced.warnings()[0].to_string().contains("\"old\" is replaced"));
}
