//! Mathematics, from the TeX that most pages keep beside what they show.

use std::borrow::Cow;

use tureen_core::render::{ElementName, NodeSet, ShownEdge};
use tureen_core::{Node, NodeId};

use super::blocks::Kind;
use super::convert::{Collecting, Converter, Walk, skip, wrapper_of};
use super::links::only_text;
use super::marks::Style;
use super::mathml::to_tex;
use crate::search::elements_in;
use crate::spaces::on_one_line;
use crate::style::any_class;

/// What the walk must know to write each formula once.
#[derive(Default)]
pub(super) struct MathSources<'d> {
    /// The `<script type="math/tex">` of MathJax 2 still to come, last first. The walk passes
    /// over scripts, so they are found beforehand.
    scripts: Vec<Node<'d>>,
    /// The element that shows the formula just written once more.
    rendering: Option<NodeId>,
}

impl<'d> MathSources<'d> {
    pub fn within(root: Node<'d>, left_out: &NodeSet) -> MathSources<'d> {
        let is_source = |node: &Node<'_>| {
            node.find_attributes(["type"])[0].is_some_and(|it| it.value().starts_with("math/tex"))
                && !left_out.contains(*node)
        };
        let mut scripts: Vec<_> =
            elements_in(root, |name| name == ElementName::SCRIPT).filter(is_source).collect();
        scripts.reverse();
        MathSources { scripts, rendering: None }
    }

    #[inline]
    pub fn has_scripts(&self) -> bool {
        !self.scripts.is_empty()
    }

    /// Whether the element draws a formula whose source is written instead.
    #[inline]
    pub fn is_rendering(&self, element: Node<'_>) -> bool {
        self.rendering == Some(element.id())
            || self.has_scripts() && any_class(element, |it| it.starts_with("MathJax"))
    }
}

impl<'d> Converter<'_, 'd> {
    /// Writes the scripts that the walk has passed on its way to `edge`.
    #[cold]
    pub fn add_math_scripts_before(&mut self, edge: ShownEdge<'d>) {
        let (reached, parent) = match edge {
            ShownEdge::Enter(it) | ShownEdge::Text(it) => {
                (it.node().id().index(), it.node().parent())
            }
            ShownEdge::Leave(it) => (it.node().index_range().end, Some(it.node())),
        };
        while let Some(script) = self.math.scripts.pop_if(|it| it.id().index() < reached) {
            if script.parent() == parent {
                let is_display = script.attribute("type").is_some_and(|it| it.contains("display"));
                self.add_math(&script.text_content(), is_display, script);
            }
        }
    }

    /// MathML, as KaTeX, Wikipedia and arXiv write it.
    pub fn enter_math(&mut self, math: Node<'d>, walk: &mut Walk<'d, '_>) {
        let tex = match source_of(math) {
            Some(source) => {
                skip(walk);
                source
            }
            None => to_tex(walk).into(),
        };
        let is_display = math.attribute("display").is_some_and(|it| it == "block");
        self.add_math(&tex, is_display, math);
        let is_for_readers = |it: &Node<'_>| {
            any_class(*it, |it| it == "katex-mathml" || it.starts_with("mwe-math-mathml"))
        };
        self.math.rendering = wrapper_of(math)
            .filter(is_for_readers)
            .and_then(Node::next_element_sibling)
            .map(Node::id);
    }

    /// `<span class=math>\(x\)</span>`, as Sphinx and Pandoc write it for a script to draw.
    #[inline]
    pub fn add_delimited_math(&mut self, element: Node<'d>, walk: &mut Walk<'d, '_>) -> bool {
        let child = element.first_child().filter(|_| element.index_range().len() == 2);
        let may_be_tex = |source: &str| source.trim_ascii_start().starts_with(['\\', '$']);
        child.and_then(Node::source).is_some_and(may_be_tex)
            && any_class(element, |it| matches!(it, "math" | "arithmatex"))
            && self.add_text_as_math(element, walk)
    }

    #[cold]
    fn add_text_as_math(&mut self, element: Node<'d>, walk: &mut Walk<'d, '_>) -> bool {
        let text = only_text(element).unwrap_or_default();
        let text = text.trim();
        let delimiters =
            [("\\(", "\\)", false), ("\\[", "\\]", true), ("$$", "$$", true), ("$", "$", false)];
        let within = |(open, close, is_display)| {
            Some((text.strip_prefix(open)?.strip_suffix(close)?, is_display))
        };
        let environment = text.starts_with("\\begin{").then_some((text, true));
        let Some((tex, is_display)) = delimiters.into_iter().find_map(within).or(environment)
        else {
            return false;
        };
        self.add_math(tex, is_display, element);
        skip(walk);
        true
    }

    /// A picture of a formula, whose `alt` is the source.
    pub fn add_image_of_math(&mut self, image: Node<'d>, alt: &str) -> bool {
        let is_formula = |it: &str| {
            matches!(it, "latex" | "tex" | "math") || it.starts_with("mwe-math-fallback")
        };
        let is_math = !alt.is_empty() && any_class(image, is_formula);
        if is_math {
            self.add_math(alt, any_class(image, |it| it.ends_with("-display")), image);
        }
        is_math
    }

    fn add_math(&mut self, tex: &str, is_display: bool, node: Node<'d>) {
        let tex = harmless(tex);
        if tex.is_empty() {
            return;
        }
        if is_display && self.collecting == Collecting::Paragraph {
            self.end_block();
            // An empty group keeps the line from starting a list or the like.
            let after_number = tex.trim_start_matches(|it: char| it.is_ascii_digit());
            let is_safe = match after_number.len() < tex.len() {
                true => !after_number.starts_with(['.', ')']),
                false => tex.starts_with(|it: char| it.is_alphabetic() || "\\{(".contains(it)),
            };
            let block = format!("$$\n{}{tex}\n$$", if is_safe { "" } else { "{}" });
            if self.output.fits(&block) {
                return self.output.add_plain(&block, Kind::Paragraph, node);
            }
        }
        self.inline.add_object(Style::Math, "", &tex, node.id());
    }
}

fn source_of(math: Node<'_>) -> Option<Cow<'_, str>> {
    let is_tex = |it: &Node<'_>| {
        it.name() == "annotation"
            && it.attribute("encoding").is_some_and(|it| it.ends_with("x-tex"))
    };
    let semantics = math.children().find(|it| it.name() == "semantics");
    let annotation = semantics.and_then(|it| it.children().find(is_tex)).map(Node::text_content);
    annotation.or_else(|| math.attribute("alttext")).or_else(|| math.attribute("data-latex"))
}

/// The same formula on one line, in a form that is no tag, link or code to a renderer that knows
/// no mathematics. TeX ignores the spaces that this adds.
fn harmless(tex: &str) -> String {
    let lines: Vec<_> = tex.lines().map(without_comment).collect();
    let line = on_one_line(&lines.join(" "));
    let line = line
        .strip_prefix("{\\displaystyle ")
        .and_then(|it| it.strip_suffix('}'))
        .unwrap_or(&line)
        .trim();
    let mut safe = String::with_capacity(line.len());
    for character in line.chars() {
        match character {
            _ if safe.ends_with('<') && character != ' ' => safe.push(' '),
            '(' if safe.ends_with(']') => safe.push(' '),
            '^' if safe.ends_with('[') => safe.push(' '),
            _ => {}
        }
        match character {
            '`' => safe.push('‘'),
            '$' if !safe.ends_with('\\') => safe.push_str("\\$"),
            _ => safe.push(character),
        }
    }
    // It would escape the dollar after it.
    safe.truncate(safe.trim_end_matches(['\\', ' ']).len());
    safe
}

/// On one line, a comment would take in the rest of the formula.
fn without_comment(line: &str) -> &str {
    let comment = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
    comment.map_or(line, |(at, _)| &line[..at])
}
