//! The visitor, over the tokens and over the as-written tree.

use tureen::{Document, Node, Token, Visit, Visitor};

/// Notes each call. It skips the content of `nav`, and stops at `hr`.
#[derive(Default)]
struct Log(Vec<String>);

impl<'d> Visitor<'d> for Log {
    fn start_tag(&mut self, tag: Token<'d>, visit: &mut Visit<'d>) {
        self.0.push(tag.source().into());
        match tag.name().as_deref() {
            Some("nav") => visit.skip_children(),
            Some("hr") => visit.stop(),
            _ => {}
        }
    }

    fn end_tag(&mut self, tag: Token<'d>, _: &mut Visit<'d>) {
        self.0.push(tag.source().into());
    }

    fn text(&mut self, _: &'d str, visit: &mut Visit<'d>) {
        self.0.push(format!("{}@{:?}", visit.data().unwrap(), visit.span()));
    }

    fn newline(&mut self, written: &'d str, _: &mut Visit<'d>) {
        self.0.push(format!("{written:?}"));
    }

    fn comment(&mut self, _: Token<'d>, _: &mut Visit<'d>) {
        self.0.push("comment".into());
    }

    fn doctype(&mut self, _: Token<'d>, _: &mut Visit<'d>) {
        self.0.push("doctype".into());
    }

    fn processing_instruction(&mut self, _: Token<'d>, _: &mut Visit<'d>) {
        self.0.push("instruction".into());
    }

    fn other(&mut self, _: Token<'d>, _: &mut Visit<'d>) {
        self.0.push("other".into());
    }

    fn enter(&mut self, element: Node<'d>, _: &mut Visit<'d>) {
        self.0.push(format!("({}", element.name()));
    }

    fn leave(&mut self, _: Node<'d>, _: &mut Visit<'d>) {
        self.0.push(")".into());
    }
}

fn logs(html: &str) -> [String; 2] {
    let document = Document::parse(html).unwrap();
    let [mut flat, mut nested] = [Log::default(), Log::default()];
    document.visit_tokens(&mut flat);
    document.visit_as_written(&mut nested);
    [flat, nested].map(|log| log.0.join(" "))
}

#[test]
fn every_kind_of_piece_has_its_method() {
    let [flat, nested] = logs("<!doctype html>a&amp;\r\n\nb<!----><?x?></y><z");
    assert_eq!(flat, r#"doctype a&@15..21 "\r\n" "\n" b@24..25 comment instruction </y> other"#);
    assert_eq!(nested, flat);
}

#[test]
fn blocks_are_entered_and_left() {
    let [_, nested] = logs("<ul><li><br><li><x/></li></ul><p>");
    assert_eq!(nested, "(ul <ul> (li <li> <br> ) (li <li> <x/> </li> ) </ul> ) (p <p> )");
}

#[test]
fn a_visitor_can_skip_and_stop() {
    let [flat, nested] = logs("<div><nav><a>x</a></nav><hr><p>");
    assert_eq!(flat, "<div> <nav> </nav> <hr>");
    assert_eq!(nested, "(div <div> (nav <nav> </nav> ) <hr>");
}

#[test]
fn a_visitor_can_edit_the_as_written_tree() {
    struct Rename;
    impl<'d> Visitor<'d> for Rename {
        fn enter(&mut self, element: Node<'d>, visit: &mut Visit<'d>) {
            visit.editor().rename(element, "th");
        }
    }
    let document = Document::parse("<td>a</td>").unwrap();
    assert_eq!(
        document.visit_as_written(&mut Rename).editor().apply().unwrap().source(),
        "<th>a</th>"
    );
}
