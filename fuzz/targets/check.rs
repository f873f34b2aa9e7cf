//! Diagnostics point into the page and are safe to print, and sure fixes add no errors of markup
//! and come to an end.

#![no_main]

use tureen::Document;
use tureen::check::{Checker, Diagnostic, Group, Rule, Severity};
use tureen_fuzz::input::Input;
use tureen_fuzz::{assert_slices, kept};

/// One fix can uncover another, so a run may leave some for the next.
const MOST_RUNS: usize = 64;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Input(bytes);
    let [strict, only_defaults, .., xml] = input.flags();
    let rules = Rule::all().iter().copied().filter(|_| !only_defaults);
    let checker = rules.fold(Checker::new().strict(strict).xml(xml), Checker::enable);
    let Some(document) = input.page().parse() else { return };

    let found = checker.check(&document);
    assert!(found.is_sorted_by_key(|it| it.span().start), "{found:?}");
    found.iter().for_each(|diagnostic| assert_sound(&document, diagnostic));
    assert_ignoring_drops_one_rule(&checker, &document, &found);
    assert_fixes_settle(&checker, document, found);
});

fn rule_of(diagnostic: &Diagnostic) -> Rule {
    Rule::from_code(diagnostic.code()).unwrap()
}

fn is_about_markup(diagnostic: &&Diagnostic) -> bool {
    rule_of(diagnostic).group() == Group::Markup
}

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
    // Where a rule of conformance is ignored, one of accessibility may report the same fault.
    let Some(code) = found.iter().find(is_about_markup).map(Diagnostic::code) else { return };
    let rest = checker.clone().ignore(Rule::from_code(code).unwrap()).check(document);
    // Fixes are verified together, so without those of one rule another may pass or fail.
    let all_but_sureness = |it: &Diagnostic| {
        let words = (it.to_string(), it.label().map(str::to_owned), it.help().map(str::to_owned));
        (words, it.span(), it.related().to_vec(), it.fix().map(|fix| fix.edits().to_vec()))
    };
    let others = found.iter().filter(|it| it.code() != code);
    assert!(rest.iter().map(all_but_sureness).eq(others.map(all_but_sureness)), "{rest:?}");
}

fn assert_fixes_settle(checker: &Checker, mut document: Document, mut found: Vec<Diagnostic>) {
    let is_error = |it: &&Diagnostic| rule_of(it).severity() == Severity::Error;
    let errors = |all: &[Diagnostic]| all.iter().filter(is_about_markup).filter(is_error).count();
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
        let left = checker.check(&fixed);
        assert!(errors(&left) <= errors(&found), "{:?} has more errors: {left:?}", fixed.source());
        (found, document) = (left, fixed);
    }
    panic!("fixes never end: {:?}", document.source());
}
