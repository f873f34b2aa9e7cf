//! The tree that edits should give, made from the old tree with no look at the source.

use tureen::{Dialect, Document, Namespace, Node, NodeKind};

use crate::edits::{Change, Edit, Insertion};
use crate::input::Page;
use crate::mentions;
use crate::outline::{Attributes, Part, attributes, outline, part_of};

/// No two edits may share a tag.
pub fn intended(page: &Page<'_>, old: &Document, edits: &[Edit<'_>]) -> Vec<Part> {
    let mut model = Model { page, edits, parts: Vec::new() };
    model.node(old.root(), page.context);
    model.parts
}

struct Model<'m> {
    page: &'m Page<'m>,
    edits: &'m [Edit<'m>],
    parts: Vec<Part>,
}

/// Each `context` names the intended parent, as [`tureen::Parser::fragment`] takes it.
impl<'m> Model<'m> {
    fn change_to(&self, node: Node<'_>) -> Option<&'m Change> {
        let edit = self.edits.iter().find(|edit| edit.shares_tag_with(node))?;
        let is_to_tag = edit.change.is_to_attributes()
            || matches!(edit.change, Change::Rename(_) | Change::Unwrap);
        (is_to_tag || edit.node == node).then_some(&edit.change)
    }

    fn node(&mut self, node: Node<'_>, context: Option<&str>) {
        match self.change_to(node) {
            Some(Change::Remove) => {}
            Some(Change::Unwrap) => self.content(node, context),
            Some(Change::Replace(new)) => self.insert(new, context),
            Some(Change::Fill(new)) if node.kind() == NodeKind::Text => self.insert(new, context),
            Some(Change::Fill(new)) if node.kind() == NodeKind::Comment => {
                self.parts
                    .push(Part::Comment(new.source.replace("\r\n", "\n").replace('\r', "\n")));
            }
            Some(Change::Before(new)) => {
                self.insert(new, context);
                self.in_place(node, context);
            }
            Some(Change::After(new)) => {
                self.in_place(node, context);
                self.insert(new, context);
            }
            Some(Change::Wrap(name)) => {
                self.parts.push(Part::Open(name.to_string(), Attributes::new()));
                self.in_place(node, Some(name));
                self.parts.push(Part::Close);
            }
            _ => self.in_place(node, context),
        }
    }

    fn in_place(&mut self, node: Node<'_>, context: Option<&str>) {
        let prefix = match node.namespace() {
            Some(Namespace::Svg) => "svg ",
            Some(Namespace::MathMl) => "math ",
            Some(_) => "",
            None => {
                self.parts.extend(part_of(node));
                return self.content(node, context);
            }
        };
        let (mut name, mut attributes) = (node.name().to_ascii_lowercase(), attributes(node));
        match self.change_to(node) {
            Some(Change::Rename(new)) => name = new.to_ascii_lowercase(),
            Some(Change::SetAttribute(name, value)) => {
                attributes.insert(name.to_ascii_lowercase(), value.clone());
            }
            Some(Change::RemoveAttribute(name)) => {
                _ = attributes.remove(&name.to_ascii_lowercase())
            }
            Some(Change::AddClass(classes)) => toggle(&mut attributes, classes, true),
            Some(Change::RemoveClass(classes)) => toggle(&mut attributes, classes, false),
            _ => {}
        }
        let context = format!("{prefix}{name}");
        self.parts.push(Part::Open(name, attributes));
        self.content(node, Some(&context));
        self.parts.push(Part::Close);
    }

    fn content(&mut self, parent: Node<'_>, context: Option<&str>) {
        let change = self.change_to(parent);
        if let Some(Change::Prepend(new) | Change::Fill(new)) = change {
            self.insert(new, context);
        }
        if !matches!(change, Some(Change::Fill(_))) {
            let children = parent.template_contents().into_iter().chain(parent.children());
            children.for_each(|child| self.node(child, context));
        }
        if let Some(Change::Append(new)) = change {
            self.insert(new, context);
        }
    }

    fn insert(&mut self, new: &Insertion, context: Option<&str>) {
        if !new.is_html {
            return self.parts.push(Part::Text(new.source.clone()));
        }
        let mut parser = self.page.parser.clone();
        if let Some(context) = context {
            parser = parser.fragment(context).unwrap();
        }
        // As in the result, each `noscript` holds what is written in it.
        let snippet = parser.dialect(Dialect::Html).parse(&new.source).unwrap();
        let meant = mentions(&new.source, &["<noscript"]).then(|| snippet.for_editing().unwrap());
        let meant = meant.filter(|it| it.root().kind() == snippet.root().kind());
        self.parts.extend(outline(meant.as_deref().unwrap_or(&snippet).root()));
    }
}

fn toggle(attributes: &mut Attributes, classes: &str, is_wanted: bool) {
    let old = attributes.remove("class").unwrap_or_default();
    let mut words: Vec<_> = old.split_ascii_whitespace().collect();
    for class in classes.split_ascii_whitespace() {
        words.retain(|word| *word != class);
        words.extend(is_wanted.then_some(class));
    }
    attributes.insert("class".into(), words.join(" "));
}
