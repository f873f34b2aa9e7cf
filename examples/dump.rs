//! Prints each piece of a file, with its place and its kind.
//!
//! `cargo run -p tureen --example dump examples/menu.html`

use tureen::{Document, Node, Token, Visit, Visitor};

struct Dump {
    depth: usize,
}

impl Dump {
    fn print(&self, kind: &str, written: &str, visit: &Visit<'_>) {
        println!("{:>6} {}{kind} {written:?}", visit.span().start, "  ".repeat(self.depth));
    }
}

impl<'d> Visitor<'d> for Dump {
    fn enter(&mut self, _: Node<'d>, _: &mut Visit<'d>) {
        self.depth += 1;
    }

    fn leave(&mut self, _: Node<'d>, _: &mut Visit<'d>) {
        self.depth -= 1;
    }

    fn start_tag(&mut self, tag: Token<'d>, visit: &mut Visit<'d>) {
        self.print("start", tag.source(), visit);
    }

    fn end_tag(&mut self, tag: Token<'d>, visit: &mut Visit<'d>) {
        self.print("end", tag.source(), visit);
    }

    fn text(&mut self, written: &'d str, visit: &mut Visit<'d>) {
        self.print("text", written, visit);
    }

    fn comment(&mut self, comment: Token<'d>, visit: &mut Visit<'d>) {
        self.print("comment", comment.source(), visit);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: dump FILE")?;
    Document::parse_bytes(std::fs::read(path)?)?.visit_as_written(&mut Dump { depth: 0 });
    Ok(())
}
