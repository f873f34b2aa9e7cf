//! The tokenizer against `cssparser`, and skipping against reading every token.

use cssparser::{Parser, Token as Theirs};
use fastrand::Rng;

use super::{Context, Kind, Statement, Tokens, declarations, rules, urls};
use crate::Document;
use crate::document::mapped::Mapped;
use crate::probe::{Route, with_route};
use crate::tests::corpus;
use crate::tests::growth::assert_linear;

/// The kind, the length and the value of the first token, by `cssparser`.
fn first_by_cssparser(css: &str) -> (Kind, usize, Option<String>) {
    let mut parser = Parser::new(css);
    let token = parser.next_including_whitespace_and_comments().unwrap().clone();
    let (kind, value) = match token {
        Theirs::WhiteSpace(_) => (Kind::Whitespace, None),
        Theirs::Comment(_) => (Kind::Comment, None),
        Theirs::Ident(name) => (Kind::Ident, Some(name)),
        Theirs::Function(name) => (Kind::Function, Some(name)),
        Theirs::AtKeyword(name) => (Kind::AtKeyword, Some(name)),
        Theirs::Hash(name) | Theirs::IDHash(name) => (Kind::Hash, Some(name)),
        Theirs::QuotedString(text) => (Kind::String, Some(text)),
        Theirs::UnquotedUrl(text) => (Kind::Url, Some(text)),
        Theirs::BadString(_) => (Kind::BadString, None),
        Theirs::BadUrl(_) => (Kind::BadUrl, None),
        Theirs::Number { .. } | Theirs::Percentage { .. } | Theirs::Dimension { .. } => {
            (Kind::Number, None)
        }
        Theirs::CDO | Theirs::CDC => (Kind::HtmlCommentMark, None),
        // `cssparser` makes one token of `*=` and its like, where the standard now has two.
        _ => return (Kind::Symbol(css.as_bytes()[0]), 1, None),
    };
    (kind, parser.position().byte_index(), value.map(|it| it.to_string()))
}

fn assert_twins_agree(css: &str) {
    let mut at = 0;
    for token in Tokens::new(css) {
        let (kind, length, value) = first_by_cssparser(&css[at..]);
        assert_eq!((token.kind, token.span.clone()), (kind, at..at + length), "{css:?}");
        if let Some(value) = value {
            assert_eq!(token.value(css).replace('\0', "\u{FFFD}"), value, "{css:?}");
        }
        at += length;
    }
    assert_eq!(at, css.len());
    let statements = || super::rules(css).collect::<Vec<_>>();
    assert_eq!(statements(), with_route(Route::Plain, statements), "{css:?}");
    for stops in [*b")@)@)@", *b"{};)[]"] {
        let skip = || {
            let mut tokens = Tokens::new(css);
            std::iter::from_fn(|| tokens.skip_to(stops)).collect::<Vec<_>>()
        };
        assert_eq!(skip(), with_route(Route::Plain, skip), "{css:?}");
    }
}

#[test]
fn soup_gives_the_tokens_of_cssparser() {
    const PARTS: &str = "a¦e¦E¦é¦_¦-¦--¦1¦.¦+¦%¦#¦@¦url(¦URL(¦\\75 rl(¦(¦)¦[¦]¦{¦}¦;¦:¦,¦\"¦'¦\\¦\\61¦\\0¦ ¦\t¦\n¦\
        \r\n¦\x0C¦/*¦*/¦/¦*¦=¦<!--¦-->¦<¦!¦>¦\0¦\x01";
    let parts: Vec<_> = PARTS.split('¦').collect();
    let mut rng = Rng::with_seed(1);
    for _ in 0..100_000 {
        let mut css: String =
            (0..rng.usize(..12)).map(|_| parts[rng.usize(..parts.len())]).collect();
        // A backslash at the very end gives nothing here, where the standard gives U+FFFD.
        css.extend(css.ends_with('\\').then_some('x'));
        // `cssparser` starts a name at `-\` before a line end, where the standard has no escape.
        for line_end in ["\n", "\r", "\x0C"] {
            css = css.replace(&format!("-\\{line_end}"), &format!("- \\{line_end}"));
        }
        // It also overlooks an escape that comes right after a space in a bad URL.
        if css.to_ascii_lowercase().contains("rl(") {
            for space in [' ', '\t', '\n', '\r', '\x0C'] {
                css = css.replace(&format!("{space}\\"), &format!("{space}x\\"));
            }
        }
        assert_twins_agree(&css);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_style_sheets_give_the_tokens_of_cssparser() {
    let mut sheets = 0;
    for (_, bytes) in corpus() {
        for node in Document::parse_bytes(bytes).unwrap().root().descendants() {
            assert_twins_agree(&node.attribute("style").unwrap_or_default());
            if node.name() == "style" {
                assert_twins_agree(&node.text_content());
                sheets += 1;
            }
        }
    }
    assert!(sheets > 200, "{sheets}");
}

#[test]
fn statements_end_only_at_real_braces_and_semicolons() {
    let outline = |css| {
        let describe = |statement| match statement {
            Statement::Declaration(it) => format!("{}={}", it.property, it.value),
            Statement::OpenRule(selectors) => format!("{selectors}>"),
            Statement::OpenAtRule(name) => format!("@{name}>"),
            Statement::Close => "<".to_owned(),
        };
        rules(css).map(describe).collect::<Vec<_>>().join(" ")
    };
    for (css, expected) in [
        ("<!-- a:hover{b:c;d/**/ :e} -->", "a:hover> b=c d=e <"),
        ("@import 'a;';@media (a){b{}}", "@media> b> < <"),
        ("a{b:'}';c:url(;});d:(];);e:[;]/*;*/}", "a> b='}' c=url(;}) d=(];) e=[;]/*;*/ <"),
        ("a{--b:{c:d};\\65 :f;*g:h", "a> --b={c:d} e=f"),
        ("a{b:'c\n;d:e}", "a> b='c\n d=e <"),
    ] {
        assert_eq!(outline(css), expected);
    }
    let keywords: Vec<_> =
        declarations("a:/**/b !important;c{d:e}f:g h").map(|it| it.keyword()).collect();
    assert_eq!(keywords, [Some("b".into()), None]);
}

#[test]
fn steps_grow_linearly() {
    for pattern in ["*a{", "*(", "*!|*(", "*a\\\n", "*url(a b", "*src(/**/", "*a:b;", "*<!--|("] {
        assert_linear(pattern, "reading CSS", |css| {
            rules(css).for_each(drop);
            urls(&Mapped::plain(css), Context::Sheet, |_, _| {});
        });
    }
}
