//! Links and images.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt::Write;

use tureen_address::Url;
use tureen_core::iter::Links;
use tureen_core::render::ElementName;
use tureen_core::{Attribute, Document, Node, Origin, find_any};

use super::convert::{Collecting, Converter, Walk, is_empty, skip, wrapper_of};
use super::escape::starts_with_reference;
use super::marks::Style;
use crate::spaces::{is_blank, split_blanks};
use crate::style::any_class;

/// Where scripts that load images late keep the real address, while `src` has a stand-in.
const LAZY_SOURCES: [&str; 4] = ["data-src", "data-lazy-src", "data-original", "data-lazy"];
const LAZY_SOURCE_SETS: [&str; 2] = ["data-srcset", "data-lazy-srcset"];

/// A base, or the target of a link that the parser opens again, is repeated without bound. One
/// that is longer than this would make the output far larger than the page, and is not used.
const LONGEST_REPEATED: usize = 2048;

/// How many nodes of a link are searched for a label.
const NODES_NEAR_LINK: usize = 8;

/// Writes the targets of one page's links.
pub(super) struct Targets<'m, 'd> {
    document: &'d Document,
    address: Option<&'m Url>,
    /// `None` if there is nothing to resolve against.
    links: OnceCell<Option<Links<'d>>>,
    /// The target of the latest image.
    image: String,
    /// Memory for the next one.
    spare: String,
}

impl<'m, 'd> Targets<'m, 'd> {
    pub fn new(document: &'d Document, address: Option<&'m Url>) -> Targets<'m, 'd> {
        Targets {
            document,
            address,
            links: OnceCell::new(),
            image: String::new(),
            spare: String::new(),
        }
    }

    fn resolve<'u>(&self, url: &'u str) -> Cow<'u, str> {
        let links = self.links.get_or_init(|| {
            let links =
                self.address.map_or_else(|| self.document.links(), |it| self.document.links_at(it));
            Some(links)
                .filter(|it| it.base().is_some_and(|it| it.as_str().len() <= LONGEST_REPEATED))
        });
        links.as_ref().map_or(url.into(), |links| links.resolve_url(url))
    }

    /// Writes what goes between a link's round brackets, unless the URL could run a script.
    fn write(&self, url: &str, title: Option<&str>, target: &mut String) -> bool {
        let url = url.trim_matches(|it| it <= ' ');
        if has_active_scheme(url) {
            return false;
        }
        write_url(&self.resolve(url), target);
        if let Some(title) = title.filter(|it| !it.chars().all(is_blank)) {
            target.push_str(if target.is_empty() { "<> " } else { " " });
            write_title(title, target);
        }
        true
    }
}

/// For a URL that has been trimmed. `data:` is among them, as it can hold a page with scripts.
fn has_active_scheme(url: &str) -> bool {
    let letters =
        || url.bytes().filter(|it| !b"\t\n\r".contains(it)).map(|it| it.to_ascii_lowercase());
    url.starts_with(['j', 'J', 'v', 'V', 'd', 'D'])
        && ["javascript:", "vbscript:", "data:"]
            .iter()
            .any(|it| letters().take(it.len()).eq(it.bytes()))
}

fn write_url(url: &str, target: &mut String) {
    if find_any(url.as_bytes(), 0, b' ' + 1, *b"()<>;\\`\x7F").is_none() {
        return target.push_str(url);
    }
    let brackets = url.bytes().filter(|it| b"()".contains(it));
    let has_one_pair = brackets.eq(*b"()");
    for (at, character) in url.char_indices() {
        match character {
            '\t' | '\n' | '\r' => {}
            '(' | ')' if has_one_pair => target.push(character),
            '(' | ')' | '\\' => target.extend(['\\', character]),
            // Some renderers decode references before they read backslashes.
            '&' if starts_with_reference(&url[at..]) => target.push_str("&amp;"),
            ..=' ' | '<' | '>' | '`' | '\x7F' => {
                _ = write!(target, "%{:02X}", u32::from(character))
            }
            _ => target.push(character),
        }
    }
}

fn write_title(title: &str, target: &mut String) {
    if find_any(title.as_bytes(), 0, b' ', *b"\"\\`&").is_none() {
        return target.extend(["\"", title, "\""]);
    }
    target.push('"');
    for (at, character) in title.char_indices() {
        match character {
            // GitHub's parser would read on past the quote after it, even if it were escaped.
            '\\' if at + 1 == title.len() => target.push_str("&#92;"),
            '"' | '\\' | '`' => target.extend(['\\', character]),
            '&' if starts_with_reference(&title[at..]) => target.push_str("&amp;"),
            '\n' => target.push_str("&#10;"),
            ..' ' => target.push(' '),
            _ => target.push(character),
        }
    }
    target.push('"');
}

impl<'d> Converter<'_, 'd> {
    pub fn enter_link(&mut self, link: Node<'d>, walk: &mut Walk<'d, '_>) {
        let [href, title] = link.find_attributes(["href", "title"]);
        let Some(url) = href.map(Attribute::value) else { return };
        if url.starts_with('#') && self.is_permalink(link) {
            return skip(walk);
        }
        let title = title.map(Attribute::value).filter(|it| !is_named_in(it, &url));
        if link.origin() != Origin::Cloned
            || url.len() + title.as_deref().map_or(0, str::len) <= LONGEST_REPEATED
        {
            self.inline
                .begin_link(link.id(), |target| self.targets.write(&url, title.as_deref(), target));
        }
    }

    /// Whether a link within the page is the sign that documentation puts beside each heading.
    fn is_permalink(&self, link: Node<'d>) -> bool {
        let is_in_heading = matches!(self.collecting, Collecting::Heading(_));
        only_text(link).is_some_and(|text| match split_blanks(&text).1 {
            "¶" | "🔗" => true,
            "#" | "§" => is_in_heading,
            // The glyph of an icon font.
            sign => is_in_heading && sign.chars().all(|it| matches!(it, '\u{E000}'..='\u{F8FF}')),
        })
    }

    /// A link that shows only an icon gets the name that a screen reader would say.
    #[inline]
    pub fn leave_link(&mut self, link: Node<'d>) {
        if !self.inline.is_empty_link(link.id()) || link.origin() == Origin::Cloned {
            return;
        }
        let url = link.attribute("href").unwrap_or_default();
        if url.starts_with('#') || matches!(self.collecting, Collecting::Heading(_)) {
            return;
        }
        let label = link.subtree().take(NODES_NEAR_LINK).find_map(label_of);
        if let Some(label) = label.filter(|_| !url.is_empty()) {
            // Without the title, which is most often the label.
            self.inline.begin_link(link.id(), |target| self.targets.write(&url, None, target));
            self.inline.space();
            self.inline.add_text(&label, link.id());
            self.inline.space();
        } else if is_empty(link) && link.attributes().nth(1).is_none() {
            self.inline.add_empty_link(link.id());
        }
    }

    pub fn add_image(&mut self, image: Node<'d>) {
        let [alt, title] = image.find_attributes(["alt", "title"]);
        let alt = alt.map(Attribute::value).unwrap_or_default();
        if is_speck(image) || self.add_image_of_math(image, &alt) {
            return;
        }
        if !alt.is_ascii() && any_class(image, |it| matches!(it, "emoji" | "wp-smiley")) {
            return self.inline.add_text(&alt, image.id());
        }
        if has_copy_in_noscript(image) && lazy_source_of(image).is_none() {
            return;
        }
        // An image that is data, or has no address, keeps only its description.
        let source = source_of(image).unwrap_or_default();
        let title = title.map(Attribute::value).filter(|it| *it != alt);
        let mut target = std::mem::take(&mut self.targets.spare);
        target.clear();
        if !source.is_empty() {
            self.targets.write(&source, title.as_deref(), &mut target);
        }
        let is_in_noscript =
            image.ancestors().take(3).any(|it| it.element_name() == ElementName::NOSCRIPT);
        let counts_visitors =
            || alt.is_empty() && source.contains('?') && !image.has_attribute("class");
        let is_wanted = !(is_in_noscript && (target == self.targets.image || counts_visitors()));
        if is_wanted && !(source.is_empty() && alt.chars().all(is_blank)) {
            self.inline.add_object(Style::Image, &target, &alt, image.id());
        }
        self.targets.spare = std::mem::replace(&mut self.targets.image, target);
    }
}

/// Whether the title is only the last part of the URL, as on a wiki.
fn is_named_in(title: &str, url: &str) -> bool {
    let name = url.bytes().rev().take_while(|&it| it != b'/');
    name.map(|it| if it == b'_' { b' ' } else { it }).eq(title.bytes().rev())
        && url.contains("/wiki/")
}

/// The text of an element that has no other child.
pub(super) fn only_text(element: Node<'_>) -> Option<Cow<'_, str>> {
    let child = element.first_child().filter(|_| element.index_range().len() == 2)?;
    child.data().filter(|_| child.kind() == tureen_core::NodeKind::Text)
}

fn label_of(node: Node<'_>) -> Option<Cow<'_, str>> {
    let title_of_drawing = || only_text(node).filter(|_| node.name() == "title");
    let [label, title] = node.find_attributes(["aria-label", "title"]);
    let label = label.or(title).map(Attribute::value).or_else(title_of_drawing);
    label.filter(|it| !it.chars().all(is_blank))
}

/// Whether the image only counts visitors or fills a gap.
fn is_speck(image: Node<'_>) -> bool {
    let mut sizes = image.find_attributes(["width", "height"]).into_iter().flatten();
    sizes.any(|it| matches!(&*it.value(), "0" | "1" | "1px")) && lazy_source_of(image).is_none()
}

/// Whether the image is a stand-in, with the real one after it for visitors without scripts.
fn has_copy_in_noscript(image: Node<'_>) -> bool {
    let is = |name| move |node: &Node<'_>| node.element_name() == name;
    let noscript = image.next_element_sibling().filter(is(ElementName::NOSCRIPT));
    noscript
        .is_some_and(|it| it.subtree().take(NODES_NEAR_LINK).any(|it| is(ElementName::IMG)(&it)))
}

fn is_address(url: &str) -> bool {
    let url = url.trim_matches(|it| it <= ' ');
    !url.is_empty() && !has_active_scheme(url)
}

fn source_in(set: Attribute<'_>) -> Option<Cow<'_, str>> {
    largest_in(&set.value()).filter(|it| is_address(it)).map(|it| it.to_owned().into())
}

fn source_in_set<'d>(element: Node<'d>, attribute: &str) -> Option<Cow<'d, str>> {
    source_in(element.find_attribute(attribute)?)
}

fn lazy_source_of(image: Node<'_>) -> Option<Cow<'_, str>> {
    let sources = image.find_attributes(LAZY_SOURCES).into_iter().flatten();
    let single = sources.map(Attribute::value).find(|it| is_address(it));
    single.or_else(|| {
        image.find_attributes(LAZY_SOURCE_SETS).into_iter().flatten().find_map(source_in)
    })
}

/// The address of the image that a visitor would see in the end.
fn source_of(image: Node<'_>) -> Option<Cow<'_, str>> {
    let from_picture = || {
        let picture = wrapper_of(image).filter(|it| it.element_name() == ElementName::PICTURE)?;
        let source = picture
            .subtree()
            .take_while(|&it| it != image)
            .find(|it| it.element_name() == ElementName::SOURCE)?;
        source_in_set(source, "data-srcset").or_else(|| source_in_set(source, "srcset"))
    };
    lazy_source_of(image)
        .or_else(|| {
            image.find_attributes(["src"])[0].map(Attribute::value).filter(|it| is_address(it))
        })
        .or_else(|| source_in_set(image, "srcset"))
        .or_else(from_picture)
}

/// The URL with the largest width or density in a `srcset`. A URL may itself hold commas.
fn largest_in(mut set: &str) -> Option<&str> {
    let candidates = std::iter::from_fn(|| {
        set = set.trim_start_matches(|it: char| it == ',' || it.is_ascii_whitespace());
        let (url, rest) = set.split_once(|it: char| it.is_ascii_whitespace()).unwrap_or((set, ""));
        let descriptor;
        (descriptor, set) = if url.ends_with(',') {
            ("", rest)
        } else {
            rest.split_once(',').unwrap_or((rest, ""))
        };
        let size = descriptor.trim().trim_end_matches(['w', 'x']).parse().unwrap_or(1.0_f32);
        (!url.is_empty()).then(|| (url.trim_end_matches(','), size))
    });
    candidates.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(url, _)| url)
}
