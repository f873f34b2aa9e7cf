//! The edits that a fuzzer can ask for.

use tureen::{Content, Editor, Node};

use crate::input::Input;

#[derive(Debug)]
pub struct Insertion {
    pub source: String,
    pub is_html: bool,
}

impl Insertion {
    fn content(&self) -> Content<'_> {
        if self.is_html { Content::Html(&self.source) } else { Content::Text(&self.source) }
    }
}

#[derive(Debug)]
pub enum Change {
    SetAttribute(String, String),
    RemoveAttribute(String),
    AddClass(String),
    RemoveClass(String),
    Rename(String),
    Unwrap,
    Remove,
    /// In an element of this name.
    Wrap(&'static str),
    Fill(Insertion),
    Prepend(Insertion),
    Append(Insertion),
    Before(Insertion),
    After(Insertion),
    Replace(Insertion),
}

impl Change {
    pub fn read(input: &mut Input<'_>) -> Change {
        let (kind, variant) = (input.byte() % 14, input.byte());
        let source = input.text().into_owned();
        let insertion = |source| Insertion { source, is_html: variant % 2 == 1 };
        match kind {
            0 => Change::SetAttribute(input.text().into_owned(), source),
            1 => Change::RemoveAttribute(source),
            2 => Change::AddClass(source),
            3 => Change::RemoveClass(source),
            4 => Change::Rename(source),
            5 => Change::Unwrap,
            6 => Change::Remove,
            7 => {
                Change::Wrap(Input(&[variant]).one_of(&["div", "b", "p", "pre", "li", "td", "svg"]))
            }
            8 => Change::Fill(insertion(source)),
            9 => Change::Prepend(insertion(source)),
            10 => Change::Append(insertion(source)),
            11 => Change::Before(insertion(source)),
            12 => Change::After(insertion(source)),
            _ => Change::Replace(insertion(source)),
        }
    }

    pub fn is_to_attributes(&self) -> bool {
        use Change::{AddClass, RemoveAttribute, RemoveClass, SetAttribute};
        matches!(self, SetAttribute(..) | RemoveAttribute(_) | AddClass(_) | RemoveClass(_))
    }
}

#[derive(Debug)]
pub struct Edit<'d> {
    pub node: Node<'d>,
    pub change: Change,
}

impl<'d> Edit<'d> {
    pub fn queue(&self, editor: &mut Editor<'d>) {
        let node = self.node;
        _ = match &self.change {
            Change::SetAttribute(name, value) => editor.set_attribute(node, name, value),
            Change::RemoveAttribute(name) => editor.remove_attribute(node, name),
            Change::AddClass(class) => editor.add_class(node, class),
            Change::RemoveClass(class) => editor.remove_class(node, class),
            Change::Rename(name) => editor.rename(node, name),
            Change::Unwrap => editor.unwrap(node),
            Change::Remove => editor.remove(node),
            Change::Wrap(name) => editor.wrap(node, &format!("<{name}>")),
            Change::Fill(it) if it.is_html => editor.set_inner_html(node, &it.source),
            Change::Fill(it) => editor.set_text(node, &it.source),
            Change::Prepend(it) => editor.prepend(node, it.content()),
            Change::Append(it) => editor.append(node, it.content()),
            Change::Before(it) => editor.insert_before(node, it.content()),
            Change::After(it) => editor.insert_after(node, it.content()),
            Change::Replace(it) => editor.replace(node, it.content()),
        };
    }

    /// Whether `other` is the edited node, or one of the two is a clone of the other.
    pub fn shares_tag_with(&self, other: Node<'_>) -> bool {
        let [own, others] = [self.node, other].map(|it| it.start_tag().map(|tag| tag.span()));
        self.node == other || own.is_some() && own == others
    }
}
