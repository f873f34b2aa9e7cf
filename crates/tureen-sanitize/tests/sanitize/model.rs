//! A policy for each 64-bit number, and a plain check of what it promises that shares no code with
//! the sanitizer. The property test and the fuzz target both use it.

use tureen::address::Url;
use tureen::sanitize::{Disallowed, Policy, PolicyBuilder, Preset, Reason, Sanitizer};
use tureen::{Namespace, Node, NodeKind, Origin, Parser, ValueKind};

/// A bit of the number allows each group.
pub const GROUPS: [&str; 12] = [
    "a b i nobr font",
    "p div li h1 pre br img",
    "table caption colgroup col",
    "tbody tr td",
    "form button input select option",
    "svg g set animate",
    "foreignObject desc title",
    "math mi mtext annotation-xml",
    "mglyph malignmark x-y",
    "style xmp noembed noframes textarea",
    "noscript",
    "template",
];
const UNSAFE: &str = "base embed frame iframe object script";
const ATTRIBUTES: &str = "href xlink:href src srcset action formaction title id class style color \
                          encoding type attributename to";
const PAGE: &str = "https://page.test/";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Start {
    Preset(Preset),
    /// A list of what to keep, built on `text`.
    Allowing,
    /// One of the standard's configurations, with lists of what to remove and to unwrap.
    Removing,
}

#[derive(Debug)]
pub struct Model {
    start: Start,
    elements: Vec<String>,
    is_document: bool,
    keeps_comments: bool,
    escapes: bool,
    has_hosts: bool,
    has_prefix: bool,
    linkifies: bool,
    has_base: bool,
}

fn has(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|it| it == word)
}

impl Model {
    pub fn new(mut bits: u64) -> Model {
        let mut take = |count: u32| {
            let taken = bits & ((1 << count) - 1);
            bits >>= count;
            taken
        };
        let start = match take(3) {
            0 => Start::Preset(Preset::Rich),
            1 => Start::Preset(Preset::Standard),
            2 => Start::Preset(Preset::Text),
            3..6 => Start::Allowing,
            _ => Start::Removing,
        };
        let groups = GROUPS.iter().filter(|_| take(2) != 0);
        let elements: Vec<_> = groups.flat_map(|it| it.split(' ')).map(str::to_lowercase).collect();
        let is_allowing = start == Start::Allowing;
        let has_sheets = elements.iter().any(|it| it == "style");
        Model {
            start,
            is_document: take(2) == 0,
            keeps_comments: take(1) == 0 && !matches!(start, Start::Preset(_)),
            escapes: take(2) == 0,
            has_hosts: take(1) == 0 && is_allowing && !has_sheets,
            has_base: take(1) == 0 && is_allowing && !has_sheets,
            has_prefix: take(1) == 0 && is_allowing,
            linkifies: take(1) == 0 && elements.iter().any(|it| it == "a"),
            elements,
        }
    }

    fn policy(&self) -> Policy {
        match self.start {
            Start::Preset(preset) => Policy::preset(preset).clone(),
            Start::Allowing => self.allowing().build().unwrap(),
            Start::Removing => Policy::from_json(self.removing()).unwrap(),
        }
    }

    fn allowing(&self) -> PolicyBuilder {
        let mut builder = Policy::builder(Preset::Text)
            .allow_elements(&self.elements)
            .allow_attributes("*", ATTRIBUTES.split_ascii_whitespace())
            .allow_classes("*", ["a"])
            .force_attribute("img", "title", "a")
            .comments(self.keeps_comments)
            .disallowed(if self.escapes { Disallowed::Escape } else { Disallowed::Unwrap })
            .id_prefix(if self.has_prefix { "u-" } else { "" })
            .linkify(self.linkifies);
        if self.has_hosts {
            builder =
                builder.hosts(["page.test", "a.test"]).css_properties(["color", "background"]);
        }
        if self.has_base { builder.relative_urls(PAGE.parse().unwrap()) } else { builder }
    }

    fn unlisted(&self) -> impl Iterator<Item = String> {
        let all = GROUPS.iter().flat_map(|it| it.split(' ')).map(str::to_lowercase);
        all.filter(|name| !self.elements.contains(name) && !has("svg math", name))
    }

    fn removing(&self) -> String {
        let entries = self.unlisted().flat_map(|name| {
            ["1999/xhtml", "2000/svg", "1998/Math/MathML"]
                .map(|it| format!(r#"{{"name": "{name}", "namespace": "http://www.w3.org/{it}"}}"#))
        });
        let key = if self.escapes { "removeElements" } else { "replaceWithChildrenElements" };
        let entries = entries.collect::<Vec<_>>().join(",");
        format!(r#"{{"{key}": [{entries}], "comments": {}}}"#, self.keeps_comments)
    }

    /// Panics unless the output holds only what the policy allows, with scripts on and off, and a
    /// second run leaves it as it is. Tells whether its markup was given up.
    pub fn check(&self, inputs: &[&str]) -> usize {
        let policy = self.policy();
        let (mut sanitizer, mut parsers) = (Sanitizer::new(&policy), vec![Parser::new()]);
        if self.is_document {
            sanitizer = sanitizer.document();
        } else {
            parsers = ["div", "form"].map(|it| Parser::new().fragment(it).unwrap()).into();
        }
        parsers.extend(parsers.clone().into_iter().map(|parser| parser.scripting(true)));
        let mut given_up = 0;
        for input in inputs {
            // Input may pass the limit on cloned nodes.
            let Ok(clean) = sanitizer.clone().report(true).sanitize(input) else { continue };
            let html = clean.html();
            let case = || format!("{self:?}\n{input:?}\n{html:?}");
            assert_eq!(sanitizer.sanitize(input).unwrap().html(), html, "no report: {}", case());
            assert_eq!(sanitizer.sanitize(html).unwrap().html(), html, "second run: {}", case());
            for parser in &parsers {
                for node in parser.parse(html).unwrap().nodes() {
                    assert!(self.allows(node), "{node:?} with {parser:?}: {}", case());
                }
            }
            given_up +=
                usize::from(clean.removals().iter().any(|it| it.reason() == Reason::Unstable));
        }
        given_up
    }

    fn allows(&self, node: Node<'_>) -> bool {
        match node.kind() {
            NodeKind::Element if node.origin() == Origin::Implied => {
                has("html head body tbody tr colgroup", node.name())
                    && node.attributes().count() == 0
                    || self.allows_element(node) && node.attributes().count() == 0
            }
            NodeKind::Element => {
                let mut attributes = node.attributes();
                self.allows_element(node)
                    && attributes.all(|it| {
                        self.allows_attribute(node, &it.name().to_lowercase(), &it.value())
                    })
            }
            NodeKind::Comment => self.keeps_comments,
            NodeKind::ProcessingInstruction => false,
            _ => true,
        }
    }

    fn allows_element(&self, element: Node<'_>) -> bool {
        let name = element.name().to_lowercase();
        let is_unsafe = match element.namespace() {
            Some(Namespace::Html) => has(UNSAFE, &name),
            namespace => namespace == Some(Namespace::Svg) && has("script use", &name),
        };
        let is_frame = self.is_document && has("html head title body", &name);
        !is_unsafe
            && match self.start {
                Start::Preset(Preset::Text) => false,
                Start::Preset(Preset::Rich) => {
                    is_frame
                        || element.namespace() == Some(Namespace::Html)
                            && !has(
                                "form button input select style xmp title noscript template x-y",
                                &name,
                            )
                }
                Start::Preset(_) => {
                    !has("img form button style xmp noscript template set x-y", &name)
                }
                Start::Allowing => is_frame || self.elements.contains(&name),
                Start::Removing => !self.unlisted().any(|it| it == name),
            }
    }

    fn allows_attribute(&self, element: Node<'_>, name: &str, value: &str) -> bool {
        let kind = element.value_kind(name);
        let urls = kind.map_or(Vec::new(), |kind| kind.urls(value));
        let page = Url::parse(PAGE).unwrap();
        let mut urls = urls.iter().filter_map(|(_, url)| page.join(url).ok());
        if name.starts_with("on") && name != "on" || kind == Some(ValueKind::Html) {
            return false;
        }
        if name == "attributename" && has("set animate", element.name()) {
            return element.namespace() != Some(Namespace::Svg) || !has("href xlink:href", value);
        }
        if matches!(self.start, Start::Removing | Start::Preset(Preset::Standard)) {
            let navigates = has("a area form button input", element.name())
                || element.namespace() == Some(Namespace::MathMl);
            return !(navigates && has("href xlink:href action formaction", name))
                || urls.all(|url| url.scheme() != "javascript");
        }
        let is_allowed_url = |url: Url| match url.scheme() {
            "http" | "https" => !self.has_hosts || has("page.test a.test", url.host().unwrap()),
            other => other == "mailto",
        };
        urls.all(is_allowed_url)
            && match (self.start, name) {
                (Start::Preset(_), _) => !has("id name class style xlink:href", name),
                (_, "id") => !self.has_prefix || value.is_empty() || value.starts_with("u-"),
                (_, "class") => value.split(' ').all(|it| it == "a"),
                (_, "style") => {
                    tureen::StyleDeclaration::list(value).all(|it| it.property() != "top")
                }
                _ => has(ATTRIBUTES, name),
            }
    }
}
