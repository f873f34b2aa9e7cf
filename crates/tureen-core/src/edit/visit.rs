//! Calling a visitor for each piece of the source, in order.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use crate::document::nodes_of_tokens;
use crate::source::Span;
use crate::spec::Traits;
use crate::tokenizer::Run;
use crate::tree_builder::record::NO_NODE;
use crate::{Document, Editor, Node, Token, TokenKind};

/// Is called for each piece of the source, in order. Every method does nothing by default.
///
/// Every byte goes to exactly one method, [`Visitor::enter`] and [`Visitor::leave`] aside.
///
/// ```
/// use tureen::{Document, Token, Visit, Visitor};
///
/// struct Lazy;
///
/// impl<'d> Visitor<'d> for Lazy {
///     fn start_tag(&mut self, _: Token<'d>, visit: &mut Visit<'d>) {
///         if let Some(image) = visit.node().filter(|node| node.name() == "img") {
///             visit.editor().set_attribute(image, "loading", "lazy");
///         }
///     }
/// }
///
/// let document = Document::parse("<IMG src=a.png>")?;
/// let edited = document.visit_tokens(&mut Lazy).editor().apply()?;
/// assert_eq!(edited.source(), r#"<IMG src=a.png loading="lazy">"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(unused_variables)]
pub trait Visitor<'d> {
    /// A start tag.
    fn start_tag(&mut self, tag: Token<'d>, visit: &mut Visit<'d>) {}

    /// An end tag, even a stray one.
    fn end_tag(&mut self, tag: Token<'d>, visit: &mut Visit<'d>) {}

    /// Text up to the end of its line, as written. [`Visit::data`] decodes it.
    fn text(&mut self, written: &'d str, visit: &mut Visit<'d>) {}

    /// A line end in text, as written: LF, CRLF or CR.
    fn newline(&mut self, written: &'d str, visit: &mut Visit<'d>) {}

    /// A comment.
    fn comment(&mut self, comment: Token<'d>, visit: &mut Visit<'d>) {}

    /// A doctype.
    fn doctype(&mut self, doctype: Token<'d>, visit: &mut Visit<'d>) {}

    /// A processing instruction.
    fn processing_instruction(&mut self, instruction: Token<'d>, visit: &mut Visit<'d>) {}

    /// A byte-order mark, or unfinished markup.
    fn other(&mut self, token: Token<'d>, visit: &mut Visit<'d>) {}

    /// In the as-written tree, before the start tag of an element that is not void or `<x/>`.
    fn enter(&mut self, element: Node<'d>, visit: &mut Visit<'d>) {}

    /// After the end tag of an element that was entered, or where it ends without one.
    fn leave(&mut self, element: Node<'d>, visit: &mut Visit<'d>) {}
}

/// Where a [`Visitor`] is, and its way to steer the visit and to queue edits.
pub struct Visit<'d> {
    token: Token<'d>,
    span: Span,
    editor: Editor<'d>,
    /// The node of each token, and the element being entered or left.
    nodes: OnceCell<Vec<u32>>,
    element: Option<Node<'d>>,
    next: u32,
    is_stopped: bool,
}

impl Document {
    /// Visits the tokens. [`Visit::node`] then gives nodes of this document's tree.
    pub fn visit_tokens<'d>(&'d self, visitor: &mut impl Visitor<'d>) -> Visit<'d> {
        let mut visit = Visit::new(self);
        while let Some(token) = visit.advance() {
            visit.dispatch(token, visitor);
        }
        visit
    }

    /// Visits the [as-written tree](Document::as_written), which the visit's nodes and edits
    /// then belong to. For the browser's tree, see [`Node::traverse`].
    pub fn visit_as_written<'d>(&'d self, visitor: &mut impl Visitor<'d>) -> Visit<'d> {
        let document = match self.parser.as_written {
            true => self,
            false => self.written.get_or_init(|| Box::new(self.as_written())),
        };
        let mut visit = Visit::new(document);
        let mut open: Vec<Node<'d>> = Vec::new();
        loop {
            let has_ended = |it: &mut Node<'_>, next| {
                it.record().close + u32::from(it.record().has_end_tag) <= next
            };
            while let Some(element) =
                open.pop_if(|it| !visit.is_stopped && has_ended(it, visit.next))
            {
                visit.element = Some(element);
                visitor.leave(element, &mut visit);
            }
            let Some(token) = visit.advance() else { return visit };
            let is_block =
                |it: &Node<'_>| !it.record().name.is(Traits::VOID) && !it.is_self_closed();
            if let Some(element) = visit.opened().filter(is_block) {
                open.push(element);
                visitor.enter(element, &mut visit);
            }
            visit.dispatch(token, visitor);
        }
    }
}

impl<'d> Visit<'d> {
    fn new(document: &'d Document) -> Visit<'d> {
        let (token, editor) = (document.token(0), document.edit());
        let (span, nodes, element) = Default::default();
        Visit { token, span, editor, nodes, element, next: 0, is_stopped: false }
    }

    /// The place in the input of the current token, or of the current line of text.
    pub fn span(&self) -> Range<usize> {
        self.token.document.source.file_range(self.span)
    }

    /// The decoded content of the current text, newline, comment or processing instruction.
    pub fn data(&self) -> Option<Cow<'d, str>> {
        if self.token.kind() != TokenKind::Text {
            return self.token.data();
        }
        let text = self.token.document.source();
        let whole = Run::of_token(text, self.token.lexeme(), self.token.text_span());
        let [start, end] =
            [self.span.start, self.span.end].map(|it| it.clamp(whole.span.start, whole.span.end));
        Some(Run { span: Span { start, end }, ..whole }.decode(text))
    }

    /// The node that the current piece belongs to. A tag that the parser ignores has none.
    pub fn node(&self) -> Option<Node<'d>> {
        let document = self.token.document;
        let id = self.nodes.get_or_init(|| nodes_of_tokens(document))[self.token.index as usize];
        self.element.or((id != NO_NODE).then(|| document.at(id)))
    }

    /// The edits that have been queued. Apply them once the visit is over.
    pub fn editor(&mut self) -> &mut Editor<'d> {
        &mut self.editor
    }

    /// On entering an element or at its start tag, goes on at its end.
    pub fn skip_children(&mut self) {
        if let Some(element) = self.opened() {
            self.next = self.next.max(element.record().close);
        }
    }

    /// Ends the visit: no other method is called.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    fn opened(&self) -> Option<Node<'d>> {
        (self.token.kind() == TokenKind::StartTag && self.element.is_none()).then(|| self.node())?
    }

    fn advance(&mut self) -> Option<Token<'d>> {
        let document = self.token.document;
        if self.is_stopped || self.next >= document.tree.tape.newest() {
            return None;
        }
        self.token = document.token(self.next);
        (self.span, self.element) = (self.token.text_span(), None);
        self.next += 1;
        Some(self.token)
    }

    fn dispatch(&mut self, token: Token<'d>, visitor: &mut impl Visitor<'d>) {
        match token.kind() {
            _ if self.is_stopped => {}
            TokenKind::StartTag => visitor.start_tag(token, self),
            TokenKind::EndTag => visitor.end_tag(token, self),
            TokenKind::Text => self.lines(token, visitor),
            TokenKind::Comment => visitor.comment(token, self),
            TokenKind::Doctype => visitor.doctype(token, self),
            TokenKind::ProcessingInstruction => visitor.processing_instruction(token, self),
            TokenKind::Bom | TokenKind::Unfinished => visitor.other(token, self),
        }
    }

    fn lines(&mut self, token: Token<'d>, visitor: &mut impl Visitor<'d>) {
        let (mut rest, mut start) = (token.source(), token.text_span().start);
        while !rest.is_empty() && !self.is_stopped {
            let line = memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len());
            let length = if rest.starts_with("\r\n") { 2 } else { line.max(1) };
            self.span = Span { start, end: start + length as u32 };
            match line {
                0 => visitor.newline(&rest[..length], self),
                _ => visitor.text(&rest[..length], self),
            }
            (rest, start) = (&rest[length..], self.span.end);
        }
    }
}
