//! Conditions on images, their sources, tracks and the areas of image maps.

use super::names::NO_ALT_EXCUSE;
use super::tag::Tag;
use super::text;
use super::values::{Flaw, Verdict, images, numbers, require};
use crate::check::intent::{Element, Kind};
use crate::spec::Name;

/// How many siblings or children are read to find an image or a caption.
const REACH: usize = 64;

pub fn image(tag: &mut Tag<'_, '_>) {
    tag.need_either("src", "srcset");
    if tag.lacks("alt") && !may_lack_alt(tag) {
        tag.report_missing("alt", "`alt`: its text, or alt=\"\" if it is only decoration");
    } else if tag.element.attribute("controls").is_some()
        && (tag.lacks("alt") || tag.given("alt").is(""))
    {
        tag.forbid("controls", "without a text in `alt`");
    }
    if tag.element.attribute("srcset").is_none() && tag.element.attribute("sizes").is_none() {
        return;
    }
    let may_be_lazy = tag.given("loading").may_be("lazy");
    if tag.lacks("srcset") && !(may_be_lazy && tag.given("sizes").may_be("auto")) {
        return tag.forbid("sizes", "without `srcset`");
    }
    source_set(tag, ["srcset", "sizes"], may_be_lazy, false);
}

/// <https://html.spec.whatwg.org/multipage/images.html#guidance-for-conformance-checkers>
fn may_lack_alt(tag: &Tag<'_, '_>) -> bool {
    let may_name = |name: &&str| !tag.lacks(name) && !tag.given(name).is("");
    ["title", "aria-label", "aria-labelledby"].iter().any(may_name)
        || tag.given(NO_ALT_EXCUSE).is("")
        || is_captioned(tag.element)
}

/// Whether the image is all that a figure has beside its caption.
fn is_captioned(image: Element<'_>) -> bool {
    let mut inner = image;
    for outer in image.ancestors().take(4) {
        let mut has_caption = false;
        for child in outer.children().take(REACH).filter(|it| it.kind() != Kind::Opaque) {
            match child.as_element() {
                Some(it) if it == inner || it.name() == Name::SOURCE => {}
                Some(it) if it.name() == Name::FIGCAPTION => {
                    has_caption = it.children().next().is_some();
                }
                _ => return false,
            }
        }
        if outer.name() == Name::FIGURE {
            return has_caption;
        }
        inner = outer;
    }
    false
}

/// Judges a set of images and its sizes. `has_auto_sizes` says that an image gives the sizes.
pub fn source_set(
    tag: &mut Tag<'_, '_>,
    [set, sizes]: [&'static str; 2],
    may_be_lazy: bool,
    has_auto_sizes: bool,
) {
    let (has_sizes, mut has_widths) = (tag.has(sizes), false);
    tag.judge(set, |value| {
        has_widths = images::source_set(value, has_sizes)?;
        Ok(())
    });
    if has_widths && !has_auto_sizes {
        tag.need(sizes, &format!("since its `{set}` gives widths"));
    }
    tag.judge(sizes, |value| images::sizes(value, may_be_lazy));
}

pub fn source(tag: &mut Tag<'_, '_>) {
    match tag.element.parent().map(|parent| parent.name()) {
        Some(Name::AUDIO | Name::VIDEO) => {
            tag.need("src", "in <audio> or <video>");
            for name in ["srcset", "sizes", "width", "height"] {
                tag.forbid(name, "outside <picture>");
            }
        }
        Some(Name::PICTURE) if tag.lacks("srcset") => tag.need("srcset", "in <picture>"),
        Some(Name::PICTURE) => {
            tag.forbid("src", "in <picture>, where `srcset` names the image");
            let siblings = std::iter::successors(tag.element.after(), |it| it.after());
            let mut siblings = siblings.take(REACH).take_while(|it| it.kind() != Kind::End);
            let image = siblings.find(|it| it.name() == Name::IMG).and_then(|it| it.as_element());
            // A tag of countless attributes is not read again for each source.
            let image = image.filter(|it| it.attributes().len() <= REACH);
            let may_be_lazy = image.is_none_or(|it| it.given("loading").may_be("lazy"));
            let may_be_auto = image.is_none_or(|it| {
                let sizes = it.given("sizes");
                sizes.is_unknown() || sizes.known().is_some_and(images::starts_with_auto)
            });
            source_set(tag, ["srcset", "sizes"], may_be_lazy, may_be_lazy && may_be_auto);
        }
        _ => {
            tag.need_either("src", "srcset");
            source_set(tag, ["srcset", "sizes"], true, true);
        }
    }
}

pub fn track(tag: &mut Tag<'_, '_>) {
    tag.need("src", "to say where its text is");
    if tag.given("kind").is("subtitles") {
        tag.need("srclang", "to say which language the subtitles are in");
    }
}

pub fn map(tag: &mut Tag<'_, '_>) {
    tag.need("name", "for an image to refer to");
    if let Some(name) = tag.given("name").known() {
        tag.judge("id", |id| require(id == name, || "it must be the same as the map's `name`"));
    }
}

pub fn area(tag: &mut Tag<'_, '_>) {
    if tag.has("href") {
        tag.need("alt", "as the text of its link");
    } else if tag.has("alt") {
        tag.need("href", "for its `alt` to mean anything");
    } else {
        text::anchor(tag);
    }
    let given = tag.given("shape");
    let shape = if given.is_absent() { Some("rect") } else { given.known() };
    match shape.map(str::to_ascii_lowercase).as_deref() {
        Some("default") => tag.forbid("coords", "with shape=\"default\", which is the whole image"),
        Some(shape @ ("rect" | "circle" | "poly")) => {
            if !given.is_absent() {
                tag.need("coords", "to say where its shape is");
            }
            tag.judge("coords", |value| coordinates(value, shape));
        }
        _ => {}
    }
}

fn coordinates(value: &str, shape: &str) -> Verdict {
    let all: Option<Vec<f64>> = value.split(',').map(numbers::parse_float).collect();
    let Some(all) = all else {
        let flaw = Flaw::new("expected numbers with only commas between them");
        let tight: Vec<_> = value.split(',').map(str::trim_ascii).collect();
        let is_mended = tight.iter().all(|it| numbers::parse_float(it).is_some());
        return Err(if is_mended { flaw.meant(tight.join(","), true) } else { flaw });
    };
    match (shape, all.as_slice()) {
        ("circle", all) => require(
            matches!(all, [_, _, radius] if *radius >= 0.0),
            || "a circle takes x, y and a radius that is not negative",
        ),
        ("rect", all) => require(
            matches!(all, [x, y, to_x, to_y] if x < to_x && y < to_y),
            || "a rectangle takes left, top, right and bottom, in that order",
        ),
        (_, all) => require(
            all.len() >= 6 && all.len() % 2 == 0,
            || "a polygon takes x and y for each of three or more corners",
        ),
    }
}
