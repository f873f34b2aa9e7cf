//! Nodes as content. A copy is the node's markup, and a move is a copy and a removal.

use super::batch::Queue;
use super::error::describe;
use super::plan::{Change, Insertion};
use super::{EditError, EditErrorKind};
use crate::render::{NodeSet, Policy};
use crate::{Namespace, Node, NodeId, NodeKind, Parser};

/// Writes the tree so that it parses back the same.
struct Faithful;

impl Policy<'_> for Faithful {
    fn protects_line_breaks(&self) -> bool {
        true
    }
}

pub(super) fn copy_of(node: Node<'_>) -> Insertion {
    if node.kind() == NodeKind::Text {
        return Insertion { source: node.text_data().into(), is_html: false };
    }
    let serialized = node.outer_html_with(&mut Faithful);
    // The author's own markup is kept, unless the parser made something else of it, as of the
    // `<i>` in `<b><i></b>x</i>`.
    let means_the_same = |source: &&str| {
        let parser = &node.document.parser;
        let context = match node.namespace() {
            Some(Namespace::Svg) => "svg",
            Some(Namespace::MathMl) => "math",
            _ => "template",
        };
        let reread = || Parser::new().scripting(parser.scripting).fragment(context)?.parse(*source);
        parser.as_written
            || parser.masks_templates
            || reread().is_ok_and(|it| it.root().inner_html_with(&mut Faithful) == serialized)
    };
    let source =
        node.source().filter(means_the_same).map_or_else(|| serialized.as_str().into(), Box::from);
    Insertion { source, is_html: true }
}

/// A removal covers the edits inside it, so a move could lose its node or an edit to it unseen.
pub(super) fn check(queue: &Queue<'_>) -> Result<(), EditError> {
    let Some((first, _)) = queue.iter().find(|(_, change)| matches!(change, Change::MoveAway))
    else {
        return Ok(());
    };
    let document = first.document;
    if !queue.iter().all(|(node, _)| std::ptr::eq(node.document, document)) {
        // The plan has the words for that.
        return Ok(());
    }
    let (mut moved, mut gone, mut emptied) = (NodeSet::new(), NodeSet::new(), NodeSet::new());
    for &(node, ref change) in queue {
        match change {
            Change::MoveAway if !moved.insert(node) => {
                return Err(EditErrorKind::Overlap.at(node, "it is moved to two places"));
            }
            Change::Remove | Change::Replace(_) => _ = gone.insert(node),
            Change::SetContent(_) => _ = emptied.insert(node),
            _ => {}
        }
    }
    let (mut in_moved, mut in_gone) = (NodeSet::new(), NodeSet::new());
    for node in document.nodes().skip(1) {
        let parent = NodeId(node.record().parent);
        if moved.contains(parent) || in_moved.contains(parent) {
            in_moved.insert(node);
        }
        if gone.contains(parent) || emptied.contains(parent) || in_gone.contains(parent) {
            in_gone.insert(node);
        }
    }
    for (index, &(node, ref change)) in queue.iter().enumerate() {
        let is_beside = matches!(change, Change::Before(_) | Change::After(_) | Change::MoveAway);
        if in_moved.contains(node) || moved.contains(node) && !is_beside {
            let reason = "it is both edited and moved; apply one, and then the other";
            return Err(EditErrorKind::Overlap.at(node, reason));
        }
        let is_lost = in_gone.contains(node)
            || gone.contains(node) && !is_beside && !matches!(change, Change::Replace(_));
        if let Some((source, Change::MoveAway)) = queue.get(index + 1).filter(|_| is_lost) {
            let reason = format!("it is moved to {}, which is removed", describe(node));
            return Err(EditErrorKind::Overlap.at(*source, reason));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Content, Document, EditErrorKind, Editor, Node};

    type Outcome = Result<String, EditErrorKind>;

    /// Edits the elements with the ids `a` and `b`.
    fn edit(html: &str, change: impl for<'d> Fn(&mut Editor<'d>, Node<'d>, Node<'d>)) -> Outcome {
        let document = Document::parse(html).unwrap();
        let [a, b] = ["#a", "#b"].map(|id| document.select_one(&id.parse().unwrap()).unwrap());
        let mut editor = document.edit();
        change(&mut editor, a, b);
        editor.apply().map(|it| it.source().to_owned()).map_err(|error| error.kind())
    }

    #[test]
    fn a_node_arrives_as_it_is_written() {
        let html = "<P id=a></P><B ID='b'>&#38;</B>";
        let moved = edit(html, |editor, a, b| _ = editor.append(a, Content::Move(b)));
        assert_eq!(moved.unwrap(), "<P id=a><B ID='b'>&#38;</B></P>");
        let copied = edit(html, |editor, a, b| _ = editor.append(a, Content::Copy(b)));
        assert_eq!(copied.unwrap(), "<P id=a><B ID='b'>&#38;</B></P><B ID='b'>&#38;</B>");
        let hoisted = edit("<p id=a>x<b id=b>y</b></p>", |editor, a, b| {
            editor.replace(a, Content::Move(b));
        });
        assert_eq!(hoisted.unwrap(), "<b id=b>y</b>");
    }

    #[test]
    fn source_that_would_mean_something_else_is_serialized() {
        let html = "<div id=a></div><p><i>x<p id=b>y</p>";
        let copied = edit(html, |editor, a, b| _ = editor.append(a, Content::Copy(b)));
        assert!(copied.unwrap().starts_with("<div id=a><p id=\"b\"><i>y</i></p></div>"));
    }

    #[test]
    fn a_move_loses_neither_its_node_nor_an_edit() {
        let (apart, nested) =
            ("<div><p id=a></p></div><b id=b><i></i></b>", "<b id=b><i id=a></i></b>");
        let outcomes = [
            edit(nested, |editor, a, b| _ = editor.append(a, Content::Move(b))),
            edit(apart, |editor, a, b| _ = editor.append(a, Content::Move(b)).remove(a)),
            edit(apart, |editor, a, b| {
                editor.append(a, Content::Move(b)).set_text(a.parent().unwrap(), "x");
            }),
            edit(apart, |editor, a, b| _ = editor.append(a, Content::Move(b)).add_class(b, "x")),
            edit(apart, |editor, a, b| {
                editor.append(a, Content::Move(b)).prepend(a, Content::Move(b));
            }),
        ];
        assert_eq!(outcomes.to_vec(), vec![Err(EditErrorKind::Overlap); 5]);
    }

    #[test]
    fn a_refused_move_leaves_its_node_in_place() {
        let document = Document::parse("<p>a</p><div>b</div>").unwrap();
        let other = document.clone();
        let [p, div] = [0, 1].map(|at| document.body().unwrap().children().nth(at).unwrap());
        let mut editor = document.edit();
        editor.append(p, Content::Move(div)).add_class(p, "x");
        editor.insert_after(p, Content::Move(other.node(div.id()).unwrap()));
        let (result, refused) = editor.apply_skipping();
        assert_eq!(result.source(), "<p class=\"x\">a</p><div>b</div>");
        let kinds: Vec<_> = refused.iter().map(|it| it.kind()).collect();
        assert_eq!(kinds, [EditErrorKind::Misplaced, EditErrorKind::WrongNode]);
    }
}
