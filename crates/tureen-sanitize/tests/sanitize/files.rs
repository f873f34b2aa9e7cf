use tureen::sanitize::Policy;

use crate::{check, from_json};

#[test]
fn an_empty_configuration_removes_only_script() {
    check(
        &from_json("\u{FEFF}{}\r\n"),
        &[
            ("<x-y id=a onclick=b><!--c--><?d e?><object>f</object>", r#"<x-y id="a"></x-y>"#),
            ("<form action=javascript:a><input formaction=javascript:a>", "<form><input></form>"),
            ("<math><mi xlink:href=javascript:a>", "<math><mi></mi></math>"),
            ("<svg><set attributeName=a:href to=b>", r#"<svg><set to="b"></set></svg>"#),
            ("<template><script></script></template>", "<template></template>"),
            ("<meta charset=ISO-2022-JP>", "<meta>"),
        ],
    );
}

#[test]
fn naming_script_does_not_allow_it() {
    let lists =
        r#""elements": ["script", "a"], "attributes": ["onclick", "href"], "javascriptURLs": true"#;
    let html = r#"<script>a</script><a onclick="b" href="javascript:c"></a>"#;
    check(&from_json(&format!("{{{lists}}}")), &[(html, "<a></a>")]);
    check(&from_json(&format!(r#"{{{lists}, "unsafe": true}}"#)), &[(html, html)]);
    check(&from_json(r#"{"replaceWithChildrenElements": ["script"]}"#), &[(html, "<a></a>")]);
}

#[test]
fn lists_for_one_element_and_for_all() {
    let elements = r#""elements": [{"name": "b", "attributes": ["x"]}, {"name": "i", "removeAttributes": ["y"]}]"#;
    let html = "<b x y z data-a></b><i x y z>";
    check(
        &from_json(&format!(r#"{{{elements}, "attributes": ["y"], "dataAttributes": true}}"#)),
        &[(html, r#"<b x="" y="" data-a=""></b><i></i>"#)],
    );
    check(
        &from_json(&format!(r#"{{{elements}, "removeAttributes": ["z"]}}"#)),
        &[(html, r#"<b x=""></b><i x=""></i>"#)],
    );
}

#[test]
fn namespaces_and_instructions() {
    check(
        &from_json(
            r#"{"removeElements": ["a"], "comments": true, "processingInstructions": [{"target": "x"}],
                "attributes": [{"name": "href", "namespace": "http://www.w3.org/1999/xlink"}]}"#,
        ),
        &[
            (
                "<a></a><b xlink:href=a><svg><a xlink:href=b href=c>",
                r#"<b><svg><a xlink:href="b"></a></svg></b>"#,
            ),
            ("<!--a--><?x b?><?y c?>", "<!--a--><?x b?>"),
        ],
    );
}

#[test]
fn names_in_another_case_and_with_a_star() {
    check(
        &from_json(r#"{"removeElements": ["IMG", "my-*"], "attributes": ["ID", "viewBox"]}"#),
        &[
            ("<img><my-a>b</my-a><x-y id=c viewBox=d>", r#"<x-y id="c"></x-y>"#),
            ("<svg viewbox=a>", r#"<svg viewBox="a"></svg>"#),
        ],
    );
}

#[test]
fn a_preset_with_changes() {
    let policy = from_json(
        r#"{"preset": "rich", "elements": [{"name": "video", "attributes": ["src"]}],
            "removeElements": ["h1"], "replaceWithChildrenElements": ["font"], "attributes": ["id", "style"],
            "values": {"ol": {"type": ["a"]}}, "classes": {"*": ["note"]}, "idPrefix": "u-",
            "forceAttributes": {"a": {"rel": "ugc"}}, "urlSchemes": ["https"], "hosts": ["a.test"],
            "resourceHosts": [], "relativeURLs": "https://a.test/", "cssProperties": ["top"],
            "linkify": true, "disallowed": "escape"}"#,
    );
    check(
        &policy,
        &[
            ("<h1>a</h1><font>b</font><x><video src=c>", "b&lt;x&gt;<video></video>"),
            (
                "<ol type=i id=a class='note b' style='top:0;color:red'>",
                r#"<ol id="u-a" class="note" style="top: 0"></ol>"#,
            ),
            ("https://a.test", r#"<a href="https://a.test/" rel="ugc">https://a.test</a>"#),
        ],
    );
}

#[test]
fn invalid_files_name_the_cause() {
    for (json, part) in [
        ("{", "not JSON"),
        (r#"{"removeElements": ["a"], "removeElements": []}"#, r#""removeElements" is repeated"#),
        (r#"{"elements": [{"name": "a", "name": "b"}]}"#, "is repeated at line 1 column 34"),
        ("[]", "expected an object"),
        (r#"{"remove_elements": []}"#, r#"write "removeElements""#),
        (r#"{"elements": "p"}"#, "elements: expected a list"),
        (r#"{"elements": [{}]}"#, r#"has no "name""#),
        (r#"{"elements": [], "removeElements": []}"#, "cannot both"),
        (r#"{"attributes": [], "removeAttributes": []}"#, "cannot both"),
        (r#"{"processingInstructions": [], "removeProcessingInstructions": []}"#, "cannot both"),
        (r#"{"elements": ["p", {"name": "p"}]}"#, "listed twice"),
        (r#"{"removeElements": ["p"], "replaceWithChildrenElements": ["p"]}"#, "is in both"),
        (r#"{"replaceWithChildrenElements": ["html"]}"#, "cannot be replaced"),
        (r#"{"dataAttributes": false}"#, "needs a list"),
        (r#"{"attributes": ["data-a"], "dataAttributes": true}"#, "dataAttributes allows it"),
        (
            r#"{"elements": [{"name": "p", "attributes": ["a"]}], "attributes": ["a"]}"#,
            "is in both",
        ),
        (
            r#"{"elements": [{"name": "p", "removeAttributes": ["a"]}], "attributes": []}"#,
            "not among",
        ),
        (
            r#"{"elements": [{"name": "p", "attributes": [], "removeAttributes": []}]}"#,
            "go together",
        ),
        (r#"{"disallowed": "escape"}"#, "needs elements or a preset"),
        (r#"{"removeElements": ["form*"]}"#, "only for custom elements"),
        (r#"{"elements": ["*"]}"#, "only for custom elements"),
        (r#"{"replaceWithChildrenElements": ["h*"]}"#, "only for custom elements"),
        (r#"{"removeElements": ["svg a"]}"#, "a name and a namespace"),
        (r#"{"removeAttributes": ["*-id"]}"#, "does not name an attribute"),
        (
            r#"{"preset": "rich", "attributes": ["data-x"], "removeAttributes": ["data-*"]}"#,
            "both kept and removed",
        ),
        (r#"{"preset": "poor"}"#, "rich, standard, text"),
        (r#"{"preset": "rich", "elements": ["script"]}"#, "called unsafe"),
    ] {
        let message = Policy::from_json(json).expect_err(json).to_string();
        assert!(message.contains(part), "{json}: {message}");
    }
}
