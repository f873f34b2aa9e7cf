//! Diagnostics point into the page and are safe to print, and sure fixes come to an end.

#![no_main]

use tureen::Document;
use tureen::check::{Checker, Diagnostic, Rule};
use tureen_fuzz::input::Input;
use tureen_fuzz::{assert_slices, kept};

/// One fix can uncover another, so a run may leave some for the next.
const MOST_RUNS: usize = 64;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let [strict, .., xml] = input.flags();
    let checker = Checker::new().strict(strict).xml(xml);
    let Some(document) = input.page().parse() else { return };

    let found = checker.check(&document);
    assert!(found.is_sorted_by_key(|it| it.span().start), "{found:?}");
    found.iter().for_each(|diagnostic| assert_sound(&document, diagnostic));
    assert_ignoring_drops_one_rule(&checker, &document, &found);
    assert_fixes_settle(&checker, document, found);
});

fn assert_sound(document: &Document, diagnostic: &Diagnostic) {
    assert_slices(document, diagnostic.span());
    assert_eq!(diagnostic.line(), document.position(diagnostic.span().start).line());
    diagnostic.related().iter().for_each(|label| assert_slices(document, label.span()));
    if let Some(fix) = diagnostic.fix() {
        assert_slices(document, fix.span());
        assert!(!(fix.is_sure() && diagnostic.is_guess()), "{diagnostic:?}");
    }
    let related = diagnostic.related().iter().map(|label| label.message());
    let mut words =
        related.chain([diagnostic.message()]).chain(diagnostic.label()).chain(diagnostic.help());
    assert!(words.all(|it| !it.contains(char::is_control)), "{diagnostic:?}");
}

fn assert_ignoring_drops_one_rule(checker: &Checker, document: &Document, found: &[Diagnostic]) {
    let Some(code) = found.first().map(Diagnostic::code) else { return };
    let rest = checker.clone().ignore(Rule::from_code(code).unwrap()).check(document);
    assert!(rest.iter().eq(found.iter().filter(|it| it.code() != code)), "{rest:?}");
}

fn assert_fixes_settle(checker: &Checker, mut document: Document, mut found: Vec<Diagnostic>) {
    for _ in 0..MOST_RUNS {
        let Ok(fixed) = checker.fix(&document) else {
            return assert!(
                !document.as_bytes().is_ascii()
                    || document.encoding() != "UTF-8"
                    || tureen_fuzz::mentions(document.source(), &["charset", "encoding"])
            );
        };
        if !found.iter().filter_map(Diagnostic::fix).any(|fix| fix.is_sure()) {
            return assert_eq!(fixed.as_bytes(), document.as_bytes(), "changed with no sure fix");
        }
        assert_ne!(fixed.source(), document.source(), "a sure fix is not applied");
        kept::assert_source_kept(&document, &fixed);
        (found, document) = (checker.check(&fixed), fixed);
    }
    panic!("fixes never end: {:?}", document.source());
}
