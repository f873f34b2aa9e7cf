//! One pass over a tree, which writes what the policy allows and notes what it leaves out.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use tureen_address::{Extractor, Kind};
use tureen_core::render::{self, Action, AttributeWriter, ElementName, TextWriter, Trace};
use tureen_core::{Attribute, Document, Namespace, Node, NodeKind, Origin};

use crate::attributes::{self, Check, lower_case};
use crate::nesting::Nesting;
use crate::policy::{Rule, Tables};
use crate::sanitizer::Filter;
use crate::urls::{Purpose, percent_encoded};
use crate::words::Words;
use crate::{Reason, Removal, RemovalKind, encoding, style};

/// What lasts from one pass over an input to the next.
pub(crate) struct Run<'r> {
    pub tables: &'r Tables,
    pub filter: Option<Filter<'r>>,
    /// The element, name and value of each attribute that has been written with the filter's
    /// consent. The filter is not asked about its own results, which it might change again.
    pub filtered: HashSet<[String; 3]>,
    /// `None` if no report is wanted.
    pub removals: Option<Vec<Removal>>,
    /// What the context gives each pass to start with.
    pub nesting: Nesting,
    /// Whether a `meta` that names another encoding is made to name UTF-8.
    pub declares_utf8: bool,
}

/// Which tree a pass is over.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Input,
    /// The output of an earlier pass, parsed again.
    Output,
    /// Output that will not settle, of which only the text is kept.
    Unstable,
}

/// What a pass wrote.
pub(crate) struct Written {
    pub html: String,
    pub trace: Trace,
    pub found: Found,
}

/// What a pass met on its way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Found {
    /// Whether the tree held anything that the policy does not allow as it stood.
    pub fault: bool,
    /// Whether a pass over the written tree might not write it again as it is. That takes a value
    /// that is new, or a node whose verdict rests on others that may have gone.
    pub cause_for_another_pass: bool,
    pub noscript: bool,
    pub form: bool,
    pub foreign_content: bool,
}

impl<'r> Run<'r> {
    /// A run with no filter and no report.
    pub fn new(tables: &'r Tables, context: Option<&str>) -> Run<'r> {
        Run {
            tables,
            filter: None,
            filtered: HashSet::new(),
            removals: None,
            nesting: Nesting::of_context(context),
            declares_utf8: false,
        }
    }

    pub fn pass(&mut self, document: &Document, stage: Stage) -> Written {
        let tables = self.tables;
        let cause_for_another_pass =
            tables.linkifies || self.filter.is_some() || stage == Stage::Unstable;
        let mut pass = Pass {
            // Links are looked for once unwrapping has joined the pieces of each text.
            extractor: (tables.linkifies && stage == Stage::Output).then(Extractor::new),
            nesting: self.nesting,
            run: self,
            tables,
            stage,
            found: Found { cause_for_another_pass, ..Found::default() },
            rule: &tables.elements.rules[0],
            words: Words::default(),
            no_links_before: 0,
        };
        let (mut html, trace) = document.root().traced_html_with(&mut pass);
        // At the start of a file it would be taken for a byte-order mark, and elsewhere not.
        html.drain(..html.len() - html.trim_start_matches('\u{FEFF}').len());
        Written { html, trace, found: pass.found }
    }
}

struct Pass<'p, 'r, 'd> {
    run: &'p mut Run<'r>,
    tables: &'r Tables,
    stage: Stage,
    found: Found,
    /// That of the latest element.
    rule: &'r Rule,
    nesting: Nesting,
    words: Words<'d>,
    extractor: Option<Extractor>,
    /// The index of the first node after the latest element in which no links are made.
    no_links_before: usize,
}

impl<'d> render::Policy<'d> for Pass<'_, '_, 'd> {
    #[inline(always)]
    fn action(&mut self, node: Node<'d>) -> Action {
        match node.kind() {
            NodeKind::Text => Action::Keep,
            NodeKind::Element => self.element(node),
            _ => self.other_markup(node),
        }
    }

    #[inline(always)]
    fn attributes(&mut self, element: Node<'d>, writer: &mut AttributeWriter<'_>) {
        let rule = self.rule;
        let needs_reasons = self.run.removals.is_some() || !rule.forced.is_empty();
        let mut has_others = false;
        let is_worth_a_look = |name: &str| {
            let is_worth = needs_reasons || rule.sieve.may_contain(name);
            has_others |= !is_worth;
            is_worth
        };
        for attribute in element.attributes_if(is_worth_a_look) {
            self.attribute(element, attribute, writer);
        }
        self.found.fault |= has_others;
        write_forced(rule, writer);
    }

    #[inline(always)]
    fn text(&mut self, node: Node<'d>, writer: &mut TextWriter<'_>) {
        if self.words.would_join(node) {
            writer.write("\n");
        }
        if self.extractor.is_some() && node.id().index() >= self.no_links_before {
            return self.linkify(&node.data().unwrap_or_default(), writer);
        }
        writer.keep(node);
    }

    #[inline(always)]
    fn leave(&mut self, element: Node<'d>, action: Action) {
        self.pass_tag(element, action);
    }

    fn protects_line_breaks(&self) -> bool {
        true
    }
}

impl<'d> Pass<'_, '_, 'd> {
    fn other_markup(&mut self, node: Node<'d>) -> Action {
        let tables = self.tables;
        let (kind, is_allowed) = match node.kind() {
            NodeKind::Doctype => (RemovalKind::Doctype, tables.keeps_doctype),
            NodeKind::ProcessingInstruction => {
                let (targets, are_removed) = &tables.instructions;
                let is_listed = targets.iter().any(|it| Some(&**it) == node.target().as_deref());
                (RemovalKind::ProcessingInstruction, is_listed != *are_removed)
            }
            _ => (RemovalKind::Comment, tables.keeps_comments),
        };
        let reason = match is_allowed {
            false => Reason::NotAllowed,
            true if self.stage == Stage::Unstable => Reason::Unstable,
            true if self.nesting.hides_tags_in_select(node) => Reason::Misplaced,
            true => {
                // The text of a comment has no escapes, so it may come back as another.
                self.found.cause_for_another_pass |= kind != RemovalKind::Doctype;
                return Action::Keep;
            }
        };
        self.note(node, kind, reason, || (node.target().unwrap_or_default(), node.span()));
        Action::Drop
    }

    /// A line end takes the place of a block's tags where two words would run together.
    #[inline(always)]
    fn pass_tag(&mut self, element: Node<'d>, action: Action) {
        if self.tables.is_curated {
            self.words.pass_tag(element.element_name(), action == Action::Keep);
        }
    }

    #[inline(always)]
    fn element(&mut self, element: Node<'d>) -> Action {
        self.rule = self.tables.elements.rule(element);
        let name = element.element_name();
        let (action, reason) = self.verdict(element);
        self.pass_tag(element, action);
        if action == Action::Keep {
            self.nesting.enter(name, || element.index_range().end);
            self.found.cause_for_another_pass |=
                is_sheet(element) | (name == ElementName::LINK) | (name == ElementName::META);
            self.found.noscript |= name == ElementName::NOSCRIPT;
            self.found.form |= name == ElementName::FORM;
            self.found.foreign_content |= name.namespace() != Namespace::Html;
            if self.extractor.is_some() && holds_no_links(name) {
                self.no_links_before = self.no_links_before.max(element.index_range().end);
            }
            return action;
        }
        // No output can keep a parser from implying a `tbody` or a `body`.
        let is_only_implied = element.origin() == Origin::Implied
            && (action != Action::Drop
                || element.first_child().is_none()
                || self.stage != Stage::Input && is_frame(element));
        if !is_only_implied {
            let kind =
                if action == Action::Drop { RemovalKind::Element } else { RemovalKind::Tags };
            self.note(element, kind, reason, || match kind {
                RemovalKind::Element => (element.name().into(), element.span()),
                _ => (element.name().into(), element.start_tag().map(|tag| tag.span())),
            });
        }
        action
    }

    #[inline]
    fn verdict(&self, element: Node<'d>) -> (Action, Reason) {
        let Rule { action, reason, .. } = *self.rule;
        match action {
            Action::Keep if self.stage == Stage::Unstable && !is_frame(element) => {
                let is_code = element.element_name().is_raw_text();
                (if is_code { Action::Drop } else { Action::Unwrap }, Reason::Unstable)
            }
            Action::Keep if self.nesting.hides_tags_in_select(element) => {
                (Action::Drop, Reason::Misplaced)
            }
            Action::Keep if self.tables.is_curated && self.nesting.is_stray_item(element) => {
                (Action::Unwrap, Reason::Misplaced)
            }
            Action::Keep if self.tables.forbids_sheets && links_to_sheet(element) => {
                (Action::Drop, Reason::NotAllowed)
            }
            Action::Keep if is_sheet(element) && self.tables.urls.is_strict() => {
                let texts = element.children().filter(|child| child.kind() == NodeKind::Text);
                let sheet: String = texts.filter_map(Node::data).collect();
                let refusal = style::check_sheet(&sheet, &self.tables.urls).err();
                refusal.map_or((action, reason), |reason| (Action::Drop, reason))
            }
            _ if self.rule.is_kept_as_frame && is_frame(element) => (Action::Keep, reason),
            _ => (action, reason),
        }
    }

    fn attribute(
        &mut self,
        element: Node<'d>,
        attribute: Attribute<'d>,
        writer: &mut AttributeWriter<'_>,
    ) {
        let (tables, rule) = (self.tables, self.rule);
        let is_plainly_allowed = match attributes::check_for(tables, rule, element, attribute) {
            Check::Nothing => true,
            Check::Url => tables.urls.plainly_keeps(attribute.raw_value()),
            Check::All => false,
        };
        if !is_plainly_allowed || self.run.filter.is_some() {
            return self.judge_attribute(element, attribute, writer);
        }
        debug_assert!({
            let (name, value) = (lower_case(attribute.name()), attribute.value());
            attributes::checked(tables, rule, (element, &name, &value), |_, _, _| {}) == Ok(None)
        });
        writer.keep(attribute);
    }

    #[inline(never)]
    fn judge_attribute(
        &mut self,
        element: Node<'d>,
        attribute: Attribute<'d>,
        writer: &mut AttributeWriter<'_>,
    ) {
        let name = lower_case(attribute.name());
        let reason = match self.rule.forced_value(&name) {
            Some(forced) if forced == attribute.value() => return,
            Some(_) => Reason::Forced,
            None if self.rule.allows(&name) => match self.value(element, attribute, &name) {
                Ok(value) => return writer.change(attribute, &value),
                Err(reason) => reason,
            },
            None if self.run.removals.is_none() => Reason::NotAllowed,
            None => {
                let kind = element.value_kind(&name);
                match attributes::runs_script(self.tables, element, &name, kind, &attribute.value())
                {
                    true => Reason::Unsafe,
                    false => Reason::NotAllowed,
                }
            }
        };
        self.note(element, RemovalKind::Attribute, reason, || {
            (attribute.name(), Some(attribute.span()))
        });
    }

    /// What to write for an attribute whose name is allowed.
    #[inline]
    fn value(
        &mut self,
        element: Node<'d>,
        attribute: Attribute<'d>,
        name: &str,
    ) -> Result<Cow<'d, str>, Reason> {
        let (tables, rule) = (self.tables, self.rule);
        let mut value = attribute.value();
        if self.run.filter.is_some() {
            value = self.filtered([element.name(), &attribute.name(), &value])?.into();
        }
        if self.run.declares_utf8
            && let Some(declaration) = encoding::as_utf8(element, name, &value)
        {
            self.found.fault = true;
            value = declaration.into();
        }
        let changed =
            attributes::checked(tables, rule, (element, name, &value), |kind, part, why| {
                self.note(element, kind, why, || (part.into(), Some(attribute.span())));
            })?;
        if let Some(changed) = changed.filter(|changed| *changed != value) {
            (self.found.fault, self.found.cause_for_another_pass) = (true, true);
            value = changed.into();
        }
        if self.run.filter.is_some() {
            self.run.filtered.insert([element.name(), &attribute.name(), &value].map(Into::into));
        }
        Ok(value)
    }

    fn filtered(&mut self, [element, name, value]: [&str; 3]) -> Result<String, Reason> {
        let is_known = || self.run.filtered.contains(&[element, name, value].map(String::from));
        match self.run.filter {
            Some(filter) if self.stage == Stage::Input || !is_known() => {
                self.found.fault = true;
                // A parser makes U+FFFD of a NUL, and the value must be known when it comes back.
                Ok(filter(element, name, value).ok_or(Reason::Filter)?.replace('\0', "\u{FFFD}"))
            }
            _ => Ok(value.to_owned()),
        }
    }

    fn linkify(&mut self, text: &str, writer: &mut TextWriter<'_>) {
        let rule = self.tables.elements.link_rule();
        let finds: Vec<_> = self.extractor.iter().flat_map(|it| it.candidates(text)).collect();
        let mut copied = 0;
        for find in finds {
            let url = match (find.value(), find.kind()) {
                (Some(url), Kind::Url) => url.to_owned(),
                (Some(address), Kind::Email) => {
                    format!("mailto:{}", percent_encoded(address, |it| "%?#&/=".contains(it)))
                }
                _ => continue,
            };
            let Some(url) = self.link_target(&url).filter(|_| find.span().start >= copied) else {
                continue;
            };
            writer.write(&text[copied..find.span().start]);
            writer.write_link(find.text(), |writer| {
                _ = rule.forced_value("href").is_none() && writer.add("href", &url);
                write_forced(rule, writer);
            });
            copied = find.span().end;
        }
        writer.write(&text[copied..]);
    }

    /// The `href` for a link that is made from text, if the policy and the filter allow one. The
    /// next pass judges it again, like any other.
    fn link_target(&mut self, url: &str) -> Option<String> {
        let found_fault = self.found.fault;
        let url = self.filtered(["a", "href", url]);
        self.found.fault = found_fault;
        let url = url.ok()?;
        let url = self.tables.urls.check(&url, Purpose::Link).ok()?.unwrap_or(url);
        attributes::check_listed(self.tables.elements.link_rule(), "href", &url).ok()?;
        if self.run.filter.is_some() {
            self.run.filtered.insert(["a", "href", &url].map(Into::into));
        }
        Some(url)
    }

    /// `describe` gives the name and the span, and is called only for a report.
    #[inline]
    fn note<'n>(
        &mut self,
        node: Node<'d>,
        kind: RemovalKind,
        reason: Reason,
        describe: impl FnOnce() -> (Cow<'n, str>, Option<Range<usize>>),
    ) {
        self.found.fault = true;
        // A clone shares its original's tag, which is listed once.
        let Some(removals) = self.run.removals.as_mut().filter(|_| node.origin() != Origin::Cloned)
        else {
            return;
        };
        let (name, span) = describe();
        let span = span.filter(|_| self.stage == Stage::Input);
        let is_part =
            matches!(kind, RemovalKind::Attribute | RemovalKind::Class | RemovalKind::Declaration);
        removals.push(Removal {
            kind,
            name: name.into_owned(),
            // Each part of an element repeats its name, which may be as long as the input.
            element: is_part.then(|| node.name().chars().take(LONGEST_NAME).collect()),
            reason,
            place: span.map(|span| (span.clone(), node.document().position(span.start))),
        });
    }
}

const LONGEST_NAME: usize = 100;

#[inline]
fn write_forced(rule: &Rule, writer: &mut AttributeWriter<'_>) {
    for (name, value) in &rule.forced {
        let is_written = writer.add(name, value);
        debug_assert!(is_written, "names are checked when the policy is built");
    }
}

/// Whether the element is one that every whole page has.
#[inline]
fn is_frame(element: Node<'_>) -> bool {
    match element.element_name() {
        ElementName::HTML | ElementName::HEAD | ElementName::BODY => true,
        ElementName::TITLE => {
            element.parent().is_some_and(|parent| parent.element_name() == ElementName::HEAD)
        }
        _ => false,
    }
}

#[inline]
fn is_sheet(element: Node<'_>) -> bool {
    element.element_name().in_namespace(Namespace::Html) == ElementName::STYLE
}

#[inline]
fn links_to_sheet(element: Node<'_>) -> bool {
    element.element_name() == ElementName::LINK
        && attributes::words(element, "rel").iter().any(|it| it == "stylesheet")
}

fn holds_no_links(name: ElementName) -> bool {
    use ElementName as Name;
    name.namespace() != Namespace::Html
        || matches!(name, Name::A | Name::BUTTON | Name::SELECT | Name::OPTION)
        || matches!(name, Name::CODE | Name::PRE | Name::KBD | Name::SAMP)
        || matches!(name, Name::HEAD | Name::TEXTAREA | Name::TITLE)
}
