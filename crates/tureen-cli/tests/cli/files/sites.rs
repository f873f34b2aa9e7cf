//! The options of `links --broken`, and its reports.

use serde_json::Value;

use crate::Folder;

fn site(index: &str) -> Folder {
    Folder::with(&[
        ("site/index.html", index),
        ("site/about.html", "<h1 id=bread>"),
        ("site/Soups/leek.html", ""),
        ("site/Soups.html", ""),
    ])
}

fn links(urls: &str) -> String {
    urls.split(' ').map(|url| format!("<a href='{url}'></a>\n")).collect()
}

/// What is said of each broken link, without its place.
fn broken(folder: &Folder, flags: &str) -> Vec<String> {
    let ran = folder.line(&format!("links --broken {flags}"));
    assert_eq!(ran.status, i32::from(!ran.out.is_empty()), "{}", ran.err);
    ran.out.lines().map(|line| line.split_once(": ").unwrap().1.to_owned()).collect()
}

#[test]
fn clean_urls_find_the_page_and_its_fragments() {
    let folder = site(&links("/about about?q#bread Soups Soups/leek about#no about/"));
    assert_eq!(broken(&folder, "site").len(), 6);
    let left =
        ["about#no (no element has that id)", "about/ (no such file); did you mean about.html?"];
    assert_eq!(broken(&folder, "--clean-urls site"), left);
    folder.write("tureen.toml", "links.clean-urls = true");
    assert_eq!(broken(&folder, "site"), left);
    assert_eq!(broken(&folder, "--clean-urls=false site").len(), 6);
    assert_eq!(folder.line("links --clean-urls site").status, 2);
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    let folder = site(&links("soups/leek.html Soups/lek.html about.html#braed miso.html"));
    let wanted = [
        "soups/leek.html (no such file); did you mean Soups?",
        "Soups/lek.html (no such file); did you mean leek.html?",
        "about.html#braed (no element has that id); did you mean #bread?",
        "miso.html (no such file)",
    ];
    assert_eq!(broken(&folder, "site"), wanted);
    let rows = folder.line("links --broken --json site").rows();
    assert_eq!(
        (&rows[1]["suggestion"], &rows[3]["suggestion"]),
        (&"leek.html".into(), &Value::Null)
    );
}

#[test]
fn a_suggested_name_is_written_as_a_link_to_it_must_be() {
    let folder = site(&links("broth%23.htm stock%25.htm"));
    folder.write("site/broth#.html", "");
    folder.write("site/stock%.html", "");
    let wanted = [
        "broth%23.htm (no such file); did you mean broth%23.html?",
        "stock%25.htm (no such file); did you mean stock%25.html?",
    ];
    assert_eq!(broken(&folder, "site"), wanted);
}

#[test]
fn patterns_and_comments_spare_links() {
    let spared = "<!-- tureen-links-ignore -->\n<nav><a href=a></a><img src=b></nav><a href=c></a>\
        <template><!--tureen-links-ignore--><a href=d></a></template>";
    let folder = site(&(links("/api/v1/soups api/x?y s?q=[1] sXq=1 about.html#tab-2") + spared));
    folder.write("tureen.toml", "[links]\nignore = ['/api/**', 's?q=[1]']");
    assert_eq!(
        broken(&folder, "--ignore *#tab-* site"),
        ["sXq=1 (no such file)", "c (no such file)"]
    );
}

#[test]
fn a_link_that_forgot_the_prefix_is_a_warning_or_on_request_broken() {
    let folder = site(&links(
        "/about.html /blog/about.html /other/ https://h.test/about.html ../about.html",
    ));
    let said =
        "https://h.test/about.html (it lacks the site's prefix); did you mean /blog/about.html?";
    let ran = folder.line("links --broken --base https://h.test/blog/ site");
    assert_eq!(
        (ran.status, ran.err),
        (0, format!("tureen: site/index.html:1:10: warning: {said}\n"))
    );
    assert_eq!(
        folder.line("links --broken --base https://h.test/blog/ --require-prefix=false site").err,
        ""
    );
    folder.write(
        "tureen.toml",
        "[links]\nbase = 'https://h.test/blog/'\nroot = 'site'\nrequire-prefix = true",
    );
    assert_eq!(broken(&folder, "site"), [said]);
}

#[test]
fn the_root_in_the_settings_holds_for_the_pages_below_it() {
    let folder = site("");
    folder.write("tureen.toml", "links.root = 'site'");
    folder.write("site/Soups/miso.html", links("/about.html"));
    folder.write("other/index.html", links("/about.html"));
    assert!(broken(&folder, "site/Soups/miso.html").is_empty());
    assert_eq!(broken(&folder, "other"), ["/about.html (no such file)"]);
}

#[test]
fn a_view_of_an_svg_image_is_no_missing_id() {
    let views = "#svgView(viewBox(0,0,8,8)) i.svg#svgView%28viewBox%280,0,8,8%29%29 #xywh=0,0,8,8";
    let folder = Folder::with(&[
        ("i.svg", &format!("<svg>{}</svg>", links(&format!("{views} #pot")))),
        ("a.html", &links("i.svg#svgView(transform(scale(2))) #a(b)")),
    ]);
    assert_eq!(
        broken(&folder, "i.svg a.html"),
        ["#pot (no element has that id)", "#a(b) (no element has that id)"]
    );
}

#[test]
fn reports_for_github_have_what_it_requires() {
    let folder = site("<a href=abuot.html></a></i>");
    let annotation = "::error file=site/index.html,line=1,endLine=1,col=9,endColumn=19,\
        title=missing-file::abuot.html (no such file); did you mean about.html?\n";
    assert_eq!(folder.line("links --broken --format github site").out, annotation);
    for (command, code) in [("links --broken", "missing-file"), ("check", "stray-end-tag")] {
        let ran = folder.line(&format!("{command} --format sarif site/index.html"));
        let run = &serde_json::from_str::<Value>(&ran.out).unwrap()["runs"][0];
        assert_eq!((ran.status, run["results"][0]["ruleId"].as_str()), (1, Some(code)));
        let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
        assert!(rules.iter().any(|rule| rule["id"] == code));
        for (rule, key) in rules.iter().flat_map(|it| [(it, "fullDescription"), (it, "help")]) {
            assert!((20..1024).contains(&rule[key]["text"].as_str().unwrap().len()), "{rule}");
        }
    }
}
