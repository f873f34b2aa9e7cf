//! `[check]` in `tureen.toml`, and the names by which users choose rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer};
use tureen_core::check::{Checker, Group, Rule, Severity};

use super::tables::{by_name, set};
use crate::Error;
use crate::site::nearest;

const MOST_SUGGESTED: usize = 4;
/// A shorter word of a mistyped code, such as `in`, says nothing about the rule that was meant.
const SHORTEST_WORD: usize = 3;

/// The options of `tureen check`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct CheckSettings {
    /// See [`Checker::strict`].
    pub strict: Option<bool>,
    /// See [`Checker::enable`].
    #[serde(deserialize_with = "rules")]
    pub enable: Vec<Rule>,
    /// See [`Checker::ignore`].
    #[serde(deserialize_with = "rules")]
    pub ignore: Vec<Rule>,
    /// See [`Checker::severity`]. Of two entries for one rule, the later counts.
    #[serde(deserialize_with = "severities")]
    pub severity: Vec<(Rule, Severity)>,
    /// See [`Checker::allow_attribute`].
    pub attributes: Vec<String>,
    /// Whether a warning fails a page, as an error does.
    pub deny_warnings: Option<bool>,
    /// The file of accepted faults; see [`Baseline`](crate::Baseline).
    pub baseline: Option<PathBuf>,
}

impl CheckSettings {
    /// The rule that a user named by its code.
    ///
    /// # Errors
    ///
    /// If no rule has that code. The message suggests those that come near.
    #[doc(hidden)]
    pub fn rule(code: &str) -> Result<Rule, Error> {
        Rule::from_code(code.trim()).ok_or_else(|| no_such_rule(code))
    }

    /// The rules that a user named in a list: by a code, by a group's name or by `all`.
    ///
    /// # Errors
    ///
    /// If it is none of those.
    pub fn rules(name: &str) -> Result<Vec<Rule>, Error> {
        match Group::from_name(name.trim()) {
            Some(group) => Ok(group.rules().collect()),
            None if name.trim() == "all" => Ok(Rule::all().to_vec()),
            None => Ok(vec![CheckSettings::rule(name)?]),
        }
    }

    /// Gives each list of [rules](CheckSettings::rules) a severity. A code wins over its group, and
    /// a group over `all`, in whatever order they come.
    #[doc(hidden)]
    pub fn add_severities(&mut self, chosen: impl IntoIterator<Item = (Vec<Rule>, Severity)>) {
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_by_key(|(rules, _)| Reverse(rules.len()));
        for (rules, severity) in chosen {
            self.severity.extend(rules.into_iter().map(|rule| (rule, severity)));
        }
    }

    /// These settings with `flags` winning over them. The lists of both count.
    #[must_use]
    pub fn overlaid(&self, flags: &CheckSettings) -> CheckSettings {
        CheckSettings {
            strict: flags.strict.or(self.strict),
            enable: [&self.enable[..], &flags.enable].concat(),
            ignore: [&self.ignore[..], &flags.ignore].concat(),
            severity: [&self.severity[..], &flags.severity].concat(),
            attributes: [&self.attributes[..], &flags.attributes].concat(),
            deny_warnings: flags.deny_warnings.or(self.deny_warnings),
            baseline: flags.baseline.as_ref().or(self.baseline.as_ref()).cloned(),
        }
    }

    /// A checker with these settings.
    pub fn checker(&self) -> Checker {
        let checker = set(Checker::new(), self.strict, Checker::strict);
        let checker = self.enable.iter().copied().fold(checker, Checker::enable);
        let checker = self.ignore.iter().copied().fold(checker, Checker::ignore);
        let checker =
            self.attributes.iter().fold(checker, |it, name| it.allow_attribute(name.trim()));
        self.severity.iter().fold(checker, |it, &(rule, severity)| it.severity(rule, severity))
    }

    /// Whether these settings have a rule on. A dialect can turn on more.
    pub fn is_on(&self, rule: Rule) -> bool {
        (rule.is_default() || self.enable.contains(&rule)) && !self.ignore.contains(&rule)
    }
}

fn no_such_rule(name: &str) -> Error {
    let hint = match &names_near(name)[..] {
        [] => String::new(),
        [only] => format!(" (did you mean {only}?)"),
        [others @ .., last] => format!(" (did you mean {} or {last}?)", others.join(", ")),
    };
    Error::Invalid(format!("no rule is called {name:?}{hint}; see `tureen check --list-rules`"))
}

/// The name that is one slip away, or else the codes that have the most of its words.
fn names_near(name: &str) -> Vec<&'static str> {
    let name = name.trim().to_lowercase().replace(['_', ' '], "-");
    let codes = Rule::all().iter().map(|rule| rule.code());
    let names: Vec<_> = codes.clone().chain(Group::all().iter().map(|it| it.name())).collect();
    let exact = names.iter().copied().find(|&known| known == name);
    if let Some(near) = exact.or_else(|| nearest(&name, names.into_iter())) {
        return vec![near];
    }
    let words = || name.split('-').filter(|word| word.len() >= SHORTEST_WORD);
    let shared = |code: &str| {
        words().filter(|word| code.split('-').any(|own| own.starts_with(word))).count()
    };
    let most = codes.clone().map(shared).max().unwrap_or(0).max(1);
    let mut alike: Vec<_> = codes.filter(|code| shared(code) == most).collect();
    alike.sort_by_key(|code| code.len());
    alike.truncate(MOST_SUGGESTED);
    alike
}

/// A name that stands for rules. Reading each by itself lets an error give its line.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct RuleName(String);

impl RuleName {
    fn rules(&self) -> Vec<Rule> {
        CheckSettings::rules(&self.0).expect("the name was checked when it was read")
    }
}

impl TryFrom<String> for RuleName {
    type Error = Error;

    fn try_from(name: String) -> Result<RuleName, Error> {
        CheckSettings::rules(&name).map(|_| RuleName(name))
    }
}

fn rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Rule>, D::Error> {
    Ok(Vec::<RuleName>::deserialize(deserializer)?.iter().flat_map(RuleName::rules).collect())
}

fn severities<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(Rule, Severity)>, D::Error> {
    #[derive(Deserialize)]
    struct Level(#[serde(deserialize_with = "by_name")] Option<Severity>);

    let table = BTreeMap::<RuleName, Level>::deserialize(deserializer)?;
    let mut settings = CheckSettings::default();
    settings
        .add_severities(table.iter().filter_map(|(name, level)| Some((name.rules(), level.0?))));
    Ok(settings.severity)
}
