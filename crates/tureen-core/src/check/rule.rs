//! What a rule is, and which ones are switched on. The rules themselves are in `rules/`.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use super::{Severity, rules};

/// One kind of mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rule(pub(super) &'static Declaration);

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.code()).finish()
    }
}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.code().hash(state);
    }
}

#[derive(PartialEq, Eq)]
pub(super) struct Declaration {
    /// Of the code. It comes first, so that telling two rules apart takes one comparison.
    pub hash: u32,
    pub code: &'static str,
    pub severity: Severity,
    pub summary: &'static str,
    pub group: Group,
    pub is_default: bool,
    pub explanation: Explanation,
}

pub(super) const fn hash_of(code: &str) -> u32 {
    let (mut hash, mut rest) = (0u32, code.as_bytes());
    while let [first, others @ ..] = rest {
        (hash, rest) = (hash.wrapping_mul(31).wrapping_add(*first as u32), others);
    }
    hash
}

/// What a reader is told about a rule. A test holds the rule to its two examples.
#[derive(PartialEq, Eq)]
pub(super) struct Explanation {
    pub reason: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
    /// The WCAG success criteria that a failure breaks.
    pub wcag: &'static [&'static str],
    /// The ids of the ACT rules that it decides.
    pub act: &'static [&'static str],
}

impl Explanation {
    pub const EMPTY: Explanation =
        Explanation { reason: "", bad: "", good: "", wcag: &[], act: &[] };
}

/// The good example of the rules that are about a page as a whole.
pub(super) const WHOLE_PAGE: &str = "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
    <title>Soups</title>\n<main><h1>Leek</h1></main>";

impl Rule {
    /// Every rule, whether or not it is [on by default](Rule::is_default).
    pub fn all() -> &'static [Rule] {
        static ALL: LazyLock<Vec<Rule>> = LazyLock::new(|| rules::DECLARED.concat());
        &ALL
    }

    /// The rule that has this code.
    pub fn from_code(code: &str) -> Option<Rule> {
        static BY_CODE: LazyLock<HashMap<&str, Rule>> =
            LazyLock::new(|| Rule::all().iter().map(|&rule| (rule.code(), rule)).collect());
        BY_CODE.get(code).copied()
    }

    /// The rule for a parse error of the tokenizer. Rules match on this, and never on the string.
    pub(super) fn for_parse_error(code: &'static str) -> Rule {
        Rule::from_code(code).expect("a test holds every code of the tokenizer to having a rule")
    }

    /// The stable name. Where the HTML Standard names a parse error, it is that name.
    pub fn code(self) -> &'static str {
        self.0.code
    }

    /// The severity of what the rule finds, unless [`Checker::severity`](super::Checker::severity)
    /// gives it another.
    pub fn severity(self) -> Severity {
        self.0.severity
    }

    /// What the rule finds, in one line.
    pub fn summary(self) -> &'static str {
        self.0.summary
    }

    /// Why it matters, in a few sentences.
    pub fn reason(self) -> &'static str {
        self.0.explanation.reason
    }

    /// Markup that the rule reports. `‹01›` stands for that byte, where it cannot be printed.
    pub fn bad_example(self) -> &'static str {
        self.0.explanation.bad
    }

    /// The [bad example](Rule::bad_example), put right.
    pub fn good_example(self) -> &'static str {
        self.0.explanation.good
    }

    /// The WCAG success criteria that a failure breaks, such as `1.1.1`.
    pub fn wcag(self) -> &'static [&'static str] {
        self.0.explanation.wcag
    }

    /// The ids of the W3C's ACT rules that it decides, such as `23a2a8`.
    pub fn act(self) -> &'static [&'static str] {
        self.0.explanation.act
    }

    /// The group that the rule belongs to.
    pub fn group(self) -> Group {
        self.0.group
    }

    /// Whether it runs without [`Checker::enable`](super::Checker::enable). New rules do not, so
    /// that a page which passes today goes on passing.
    pub fn is_default(self) -> bool {
        self.0.is_default
    }
}

/// The rules that serve one purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// Broken markup: what a browser may not read as it was meant.
    Markup,
    /// What else the HTML Standard asks of authors. With all of it enabled, the warnings about
    /// doctypes and about obsolete and unknown elements are errors.
    Conformance,
    /// What keeps people from using a page.
    Accessibility,
}

impl Group {
    /// Every group.
    pub fn all() -> &'static [Group] {
        &[Group::Markup, Group::Conformance, Group::Accessibility]
    }

    /// The group that has this name.
    pub fn from_name(name: &str) -> Option<Group> {
        Group::all().iter().copied().find(|group| group.name() == name)
    }

    /// The stable name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Group::Markup => "markup",
            Group::Conformance => "conformance",
            Group::Accessibility => "accessibility",
        }
    }

    /// Its rules, in the order of [`Rule::all`].
    pub fn rules(self) -> impl Iterator<Item = Rule> {
        Rule::all().iter().copied().filter(move |rule| rule.group() == self)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The rules that are switched on, as departures from the defaults.
#[derive(Clone, Debug, Default)]
pub(super) struct RuleSet {
    enabled: BTreeSet<Key>,
    ignored: BTreeSet<Key>,
    /// The patterns of the user's own attributes, in lower case.
    own_attributes: Vec<String>,
}

/// With the hash before the code, a search compares few strings.
type Key = (u32, &'static str);

fn key(rule: Rule) -> Key {
    (rule.0.hash, rule.code())
}

impl RuleSet {
    pub fn enable(&mut self, rule: Rule) {
        self.enabled.insert(key(rule));
    }

    pub fn ignore(&mut self, rule: Rule) {
        self.ignored.insert(key(rule));
    }

    pub fn has(&self, rule: Rule) -> bool {
        (rule.is_default() || self.enabled.contains(&key(rule)))
            && !self.ignored.contains(&key(rule))
    }

    /// Whether the group was asked for as a whole, even if some of its rules are ignored.
    pub fn enables(&self, group: Group) -> bool {
        !self.enabled.is_empty() && group.rules().all(|rule| self.enabled.contains(&key(rule)))
    }

    pub fn ignores_any(&self) -> bool {
        !self.ignored.is_empty()
    }

    pub fn with_none_ignored(&self) -> RuleSet {
        RuleSet { ignored: BTreeSet::new(), ..self.clone() }
    }

    pub fn allow_attribute(&mut self, pattern: &str) {
        self.own_attributes.push(pattern.to_ascii_lowercase());
    }

    pub fn allows_attribute(&self, name: &str) -> bool {
        self.own_attributes.iter().any(|pattern| fits(&name.to_ascii_lowercase(), pattern))
    }
}

/// Whether a name fits a pattern in which `*` stands for any run of characters.
fn fits(name: &str, pattern: &str) -> bool {
    let Some((first, others)) = pattern.split_once('*') else { return name == pattern };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let inside = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.split('*').fold(inside, |rest, part| Some(rest?.split_once(part)?.1)).is_some()
}

/// Declares a family's rules, as its constant `RULES`.
///
/// ```text
/// declare_rules! {
///     Accessibility, off by default;
///     Error "missing-alt" as MISSING_ALT: "an image has no text alternative" {
///         reason: "A screen reader reads out the file's name instead.",
///         bad: "<img src=leek.png>",
///         good: "<img src=leek.png alt=Leek>",
///         wcag: &["1.1.1"],
///         act: &["23a2a8"],
///     }
/// }
/// ```
///
/// `as NAME` makes a constant. A rule that only the tokenizer reports needs none. A further line
/// such as `Conformance, off by default;` can follow a `;`, and holds for the entries after it.
macro_rules! declare_rules {
    ($($group:ident, $state:ident by default;
        $($severity:ident $code:literal $(as $constant:ident)? : $summary:literal
            { $($explanation:tt)* }
        )*
    );*) => {
        pub(in crate::check) const RULES: &[$crate::check::Rule] = &[$($(
            declare_rules!(@rule $group $state $severity $code $summary $($explanation)*),
        )*)*];
        $($(declare_rules!(
            @constant [$($constant)?] $group $state $severity $code $summary $($explanation)*
        );)*)*
    };
    (@rule $group:ident $state:ident $severity:ident $code:literal $summary:literal
        $($field:ident: $value:expr),* $(,)?
    ) => {
        $crate::check::Rule(&$crate::check::rule::Declaration {
            hash: $crate::check::rule::hash_of($code),
            code: $code,
            severity: $crate::check::Severity::$severity,
            summary: $summary,
            group: $crate::check::Group::$group,
            is_default: declare_rules!(@is_default $state),
            #[allow(clippy::needless_update, reason = "most rules leave some fields out")]
            explanation: $crate::check::rule::Explanation {
                $($field: $value,)*
                ..$crate::check::rule::Explanation::EMPTY
            },
        })
    };
    (@is_default on) => { true };
    (@is_default off) => { false };
    (@constant [] $($declaration:tt)*) => {};
    (@constant [$constant:ident] $($declaration:tt)*) => {
        pub(in crate::check) const $constant: $crate::check::Rule = declare_rules!(@rule $($declaration)*);
    };
}
pub(super) use declare_rules;
