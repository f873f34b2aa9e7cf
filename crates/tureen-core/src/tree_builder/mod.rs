//! Tree construction: turns tokens into the tree that a browser builds.
//!
//! The rules are in [`modes`], in the standard's order and words. [`fast`] takes the commonest
//! tokens before they get there.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>

mod adoption;
mod close;
mod copies;
pub(crate) mod draft;
mod fast;
mod formatting;
mod insert;
mod modes;
mod open_elements;
mod patch;
pub(crate) mod quirks;
pub(crate) mod record;
mod selected_content;

use std::borrow::Cow;

use encoding_rs::Encoding;

pub use quirks::QuirksMode;
pub(crate) use selected_content::is_drop_down;

use self::draft::Draft;
use self::formatting::Formatting;
use self::modes::Mode;
use self::open_elements::{Entry, OpenElements};
use self::record::{Link, NodeKind, NodeRecord, Origin, ROOT};
use crate::Error;
use crate::source::Span;
use crate::spec::{Name, Namespace, Traits};
use crate::tokenizer::{AttributeRange, Content, Run, Tag, Tape, Tokenizer};

/// The standard gives no codes to the errors of tree construction. These are ours.
pub(crate) mod code {
    pub const MISSING_DOCTYPE: &str = "missing-doctype";
    pub const LEGACY_DOCTYPE: &str = "non-conforming-doctype";
    pub const UNEXPECTED_DOCTYPE: &str = "unexpected-doctype";
    pub const UNEXPECTED_START_TAG: &str = "unexpected-start-tag";
    pub const UNEXPECTED_END_TAG: &str = "unexpected-end-tag";
    pub const UNEXPECTED_TEXT: &str = "unexpected-text";
    pub const UNCLOSED_ELEMENT: &str = "unclosed-element";
    pub const MISNESTED_TAG: &str = "misnested-tag";
    pub const MISPLACED_IN_TABLE: &str = "misplaced-in-table";
    pub const SELF_CLOSING: &str = "non-void-html-element-start-tag-with-trailing-solidus";
}

/// What a parse leaves behind.
#[derive(Clone)]
pub(crate) struct Tree {
    pub tape: Tape,
    pub nodes: Vec<NodeRecord>,
    pub runs: Vec<Link>,
    /// The errors of tree construction, each with its token.
    pub errors: Vec<(&'static str, u32)>,
    pub quirks_mode: QuirksMode,
    /// What the first `<meta>` that names an encoding says.
    pub declared_encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy)]
enum Token {
    Text(Run),
    Start(Tag),
    End(Name),
    /// A comment or a processing instruction, which the rules treat alike.
    Comment(NodeKind, Span),
    Doctype(Span),
    Eof,
}

#[must_use]
enum Step {
    Done,
    Reprocess(Token),
}

struct Builder<'t> {
    text: &'t str,
    tape: Tape,
    tree: Draft,
    open: OpenElements,
    formatting: Formatting,
    /// Whether the rules of [`fast`] hold.
    fast: bool,
    /// Whether the current node's last child is known not to be text.
    after_element: bool,

    mode: Mode,
    original_mode: Mode,
    template_modes: Vec<Mode>,
    context: Option<Entry>,
    head: Option<u32>,
    form: Option<u32>,
    scripting: bool,
    frameset_ok: bool,
    foster_parenting: bool,
    skip_newline: bool,
    pending_table_text: Vec<(Run, u32)>,
    /// The tokenizer state for after the current start tag.
    content: Content,
    /// Whether the current start tag may end in `/>`.
    acknowledged: bool,
    /// The name of the end tag being handled, until it has closed an element.
    closing: Name,
    ending: close::Ending,
    /// Attributes of later `<html>` and `<body>` tags, by the node that gets them.
    merged_attributes: Vec<(u32, AttributeRange)>,

    selects: selected_content::Selects,
    patches: patch::Patches,
    copies: copies::Budget,
    errors: Vec<(&'static str, u32)>,
    quirks_mode: QuirksMode,
    declared_encoding: Option<&'static Encoding>,
    /// Once a limit is passed, the remaining tokens are ignored.
    failure: Option<Error>,
}

/// Parses `text` as a document, or as the contents of the element `context`.
pub(crate) fn build(
    text: &str,
    context: Option<(Namespace, &str)>,
    scripting: bool,
) -> Result<Tree, Error> {
    let root = if context.is_some() { NodeKind::Fragment } else { NodeKind::Document };
    let mut builder = Builder::new(text, root, scripting);
    let content = context.map_or(Content::Data, |context| builder.enter_fragment(context));
    Tokenizer { text, sink: &mut builder, start: (content, ""), legacy_comments: false }.run();
    builder.finish()
}

/// Whether some rule reads the attributes of an element of this name, or merges them.
pub(crate) fn attributes_shape_the_tree(name: Name) -> bool {
    let name = name.local();
    // Three formatting elements that are alike keep a fourth from being opened again. Of `a` there
    // is never more than one.
    name.is(Traits::FORMATTING) && name != Name::A
        || matches!(
            name,
            Name::HTML
                | Name::HEAD
                | Name::BODY
                | Name::META
                | Name::INPUT
                | Name::TEMPLATE
                | Name::SELECT
                | Name::OPTGROUP
                | Name::OPTION
                | Name::ANNOTATION_XML
        )
}

impl<'t> Builder<'t> {
    fn new(text: &'t str, root: NodeKind, scripting: bool) -> Builder<'t> {
        let root = NodeRecord { origin: Origin::Implied, ..NodeRecord::new(root, 0) };
        Builder {
            text,
            tape: Tape::for_length(text.len()),
            tree: Draft::new(root, text.len()),
            open: OpenElements::new(),
            formatting: Formatting::new(),
            fast: false,
            after_element: false,
            mode: Mode::Initial,
            original_mode: Mode::Initial,
            template_modes: Vec::new(),
            context: None,
            head: None,
            form: None,
            scripting,
            frameset_ok: true,
            foster_parenting: false,
            skip_newline: false,
            pending_table_text: Vec::new(),
            content: Content::Data,
            acknowledged: false,
            closing: Name::NONE,
            ending: close::Ending::default(),
            merged_attributes: Vec::new(),
            selects: selected_content::Selects::default(),
            patches: patch::Patches::new(text.len()),
            copies: copies::Budget::new(text.len()),
            errors: Vec::new(),
            quirks_mode: QuirksMode::NoQuirks,
            declared_encoding: None,
            failure: None,
        }
    }

    /// The fragment parsing algorithm. The fragment itself stands in for the `html` element.
    fn enter_fragment(&mut self, (namespace, name): (Namespace, &str)) -> Content {
        let name = self.tape.names.intern(name).within(namespace);
        self.context = Some(Entry::new(name, ROOT, name.traits()));
        self.open.push(Entry::new(Name::HTML, ROOT, Name::HTML.traits()));
        match name {
            Name::TEMPLATE => self.template_modes.push(Mode::InTemplate),
            Name::FORM => self.form = Some(record::NO_NODE),
            _ => {}
        }
        self.reset_insertion_mode();
        Content::of(name, self.scripting)
    }

    fn finish(mut self) -> Result<Tree, Error> {
        self.process(Token::Eof);
        self.stop_parsing();
        if let Some(error) = self.failure {
            return Err(error);
        }
        self.merged_attributes.sort_by_key(|&(node, _)| node);
        for tags in self.merged_attributes.chunk_by(|a, b| a.0 == b.0) {
            let own = &mut self.tree[tags[0].0].attributes;
            *own = self.tape.join([*own].into_iter().chain(tags.iter().map(|&(_, range)| range)));
        }
        let Builder { tape, tree, errors, quirks_mode, declared_encoding, .. } = self;
        let (nodes, runs) = tree.finish();
        Ok(Tree { tape, nodes, runs, errors, quirks_mode, declared_encoding })
    }

    /// The tree construction dispatcher.
    #[inline(never)]
    fn process(&mut self, mut token: Token) {
        if std::mem::take(&mut self.skip_newline)
            && let Token::Text(run) = &mut token
        {
            *run = run.without_leading_newline(self.text);
            if run.span.is_empty() {
                return self.review_fast_path();
            }
        }
        self.closing = if let Token::End(name) = token { name } else { Name::NONE };
        while self.failure.is_none() {
            let step = match self.is_foreign_content(&token) {
                true => self.in_foreign_content(token),
                false => self.in_current_mode(token),
            };
            match step {
                Step::Done => break,
                Step::Reprocess(next) => token = next,
            }
        }
        self.review_fast_path();
    }

    #[inline]
    fn adjusted_current(&self) -> &Entry {
        match &self.context {
            Some(context) if self.open.top() == OpenElements::ROOT => context,
            _ => self.open.current(),
        }
    }

    #[inline]
    fn is_foreign_content(&self, token: &Token) -> bool {
        let node = self.adjusted_current();
        if !node.is(Traits::FOREIGN) {
            return false;
        }
        match token {
            Token::Eof => false,
            Token::Text(_) => {
                !node.is(Traits::TEXT_INTEGRATION_POINT | Traits::HTML_INTEGRATION_POINT)
            }
            Token::Start(tag) if node.is(Traits::TEXT_INTEGRATION_POINT) => {
                matches!(tag.name, Name::MGLYPH | Name::MALIGNMARK)
            }
            Token::Start(Tag { name: Name::SVG, .. }) if node.name == Name::MATH_ANNOTATION_XML => {
                false
            }
            Token::Start(_) => !node.is(Traits::HTML_INTEGRATION_POINT),
            _ => true,
        }
    }

    #[inline(always)]
    fn current_is(&self, name: Name) -> bool {
        self.open.current().name == name
    }

    fn context_is(&self, name: Name) -> bool {
        self.context.is_some_and(|context| context.name == name)
    }

    fn is_parsing_template_contents(&self) -> bool {
        self.open.has(Name::TEMPLATE) || self.context_is(Name::TEMPLATE)
    }

    fn has_attribute(&self, attributes: AttributeRange, name: &str) -> bool {
        self.tape.find(self.text, attributes, name).is_some()
    }

    fn attribute(&self, attributes: AttributeRange, name: &str) -> Option<Cow<'t, str>> {
        self.tape.find(self.text, attributes, name).map(|found| found.decoded_value(self.text))
    }

    /// Whether the tag's attribute `name` is one of `values`, in any case.
    fn attribute_is(&self, tag: Tag, name: &str, values: &[&str]) -> bool {
        self.attribute(tag.attributes, name)
            .is_some_and(|found| values.iter().any(|value| found.eq_ignore_ascii_case(value)))
    }

    fn parse_error(&mut self, code: &'static str) {
        self.errors.push((code, self.tape.newest()));
    }

    fn unexpected(&mut self, token: Token) {
        self.parse_error(match token {
            Token::Start(_) => code::UNEXPECTED_START_TAG,
            Token::End(_) => code::UNEXPECTED_END_TAG,
            Token::Doctype(_) => code::UNEXPECTED_DOCTYPE,
            Token::Eof => code::UNCLOSED_ELEMENT,
            Token::Text(_) | Token::Comment(..) => code::UNEXPECTED_TEXT,
        });
    }

    /// "Parse error. Ignore the token."
    fn ignore(&mut self, token: Token) -> Step {
        self.unexpected(token);
        Step::Done
    }
}
