//! From a policy's settings to its tables, with the search for contradictions.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use tureen_core::render::{Action, ElementName};
use tureen_core::{Namespace, Parser, ValueKind};

use crate::builder::{AttributeLists, Draft};
use crate::error::refuse;
use crate::names::{AttributeKey, ElementKey, Names, is_custom_element};
use crate::policy::{Elements, NAMESPACES, Rule, Tables};
use crate::presets::{CSS_PROPERTIES, NOT_PROSE, is_prose};
use crate::script::UNSAFE_ELEMENTS;
use crate::urls::UrlRules;
use crate::{Policy, PolicyError, Reason, attributes};

const UNLESS_UNSAFE: &str = "can run script, so only a policy that is called unsafe may have it";

const FRAME: [&str; 4] = ["html", "head", "title", "body"];

pub(crate) fn compile(draft: &Draft) -> Result<Policy, PolicyError> {
    check_elements(draft)?;
    check_attributes(draft)?;
    let urls = UrlRules::new(draft)?;
    let elements = Compiler::new(draft).elements();
    let tables = Tables {
        css_properties: css_properties(draft, &urls)?,
        urls,
        elements,
        keeps_comments: draft.keeps_comments,
        instructions: draft.instructions.clone(),
        keeps_doctype: keeps_markup(draft) || !draft.is_curated,
        is_curated: draft.is_curated,
        escapes: draft.others == Some(Action::Escape),
        forbids_sheets: forbids_sheets(draft),
        linkifies: draft.linkifies,
        is_unsafe: draft.is_unsafe,
    };
    check_forced_values(draft, &tables)?;
    let link = tables.elements.link_rule();
    if draft.linkifies && !(link.action == Action::Keep && link.allows("href")) {
        refuse!("linkify makes links, but <a> with href is not allowed");
    }
    Ok(Policy(Arc::new(tables)))
}

fn keeps_markup(draft: &Draft) -> bool {
    draft.given.values().chain(draft.named.values()).any(|action| *action == Action::Keep)
}

fn css_properties(draft: &Draft, urls: &UrlRules) -> Result<Option<Names>, PolicyError> {
    let Some(properties) = &draft.css_properties else {
        let preset = draft.is_curated.then_some(CSS_PROPERTIES);
        // The URLs in CSS are certain only once its functions have been checked.
        let names = preset.or(urls.is_strict().then_some("*"));
        return Ok(names.map(|names| Names::new(names.split_ascii_whitespace())));
    };
    let is_name =
        |it: &&String| *it == "*" || crate::style::is_plain_name(it.trim_end_matches('*'));
    if let Some(other) = properties.iter().find(|it| !is_name(it)) {
        refuse!("{other:?} does not name a CSS property");
    }
    let lower_case: Vec<_> = properties.iter().map(|it| it.to_ascii_lowercase()).collect();
    Ok(Some(Names::new(lower_case.iter().map(String::as_str))))
}

/// A style sheet is kept whole or not at all, so it would get round these settings.
fn forbids_sheets(draft: &Draft) -> bool {
    draft.css_properties.is_some() || crate::urls::limits_places(draft)
}

fn check_elements(draft: &Draft) -> Result<(), PolicyError> {
    let mut allowed: Vec<_> =
        draft.named.iter().filter(|(_, action)| **action == Action::Keep).map(|it| it.0).collect();
    allowed.sort_by_key(|key| &key.name);
    for key in allowed {
        let is_key = |(namespace, name): &(Namespace, &str)| {
            key.name == *name && key.namespace.is_none_or(|it| it == *namespace)
        };
        if !draft.is_unsafe && UNSAFE_ELEMENTS.iter().any(is_key) {
            refuse!("{key} {UNLESS_UNSAFE}");
        }
        if key.name == "style" && forbids_sheets(draft) {
            refuse!("{key} is allowed, but would get round the limits on CSS properties or URLs");
        }
        if key.name == "plaintext" {
            refuse!("{key} cannot be allowed, as it would take in the rest of the page");
        }
    }
    Ok(())
}

fn check_attributes(draft: &Draft) -> Result<(), PolicyError> {
    let mut all: Vec<_> = draft.each.iter().map(|(key, lists)| (Some(key), lists)).collect();
    all.retain(|(_, lists)| !lists.named.is_empty() || !lists.forced.is_empty());
    all.sort_by_key(|(key, _)| key.map(|key| &key.name));
    for (element, lists) in [(None, &draft.every)].into_iter().chain(all) {
        let place = || element.map_or("every element".to_owned(), ElementKey::to_string);
        let forced = lists.forced.iter().map(|(name, _)| name);
        let removed = lists.removed.iter().chain(&draft.every.removed);
        let removed = Names::new(removed.map(|key| &*key.name));
        for name in lists.named.iter().map(|key| &key.name).chain(forced) {
            if !draft.is_unsafe && (name.starts_with("on") && name != "on" || name == "srcdoc") {
                refuse!("the attribute {name:?} {UNLESS_UNSAFE}");
            }
            if removed.contains(name) {
                refuse!("the attribute {name:?} is both kept and removed on {}", place());
            }
        }
    }
    Ok(())
}

/// A forced value is written as it is, so it must be one that an author could have written.
fn check_forced_values(draft: &Draft, tables: &Tables) -> Result<(), PolicyError> {
    let everywhere = draft.every.forced.iter().map(|forced| (None, forced));
    let each = draft.each.iter();
    let each = each.flat_map(|(key, lists)| lists.forced.iter().map(move |it| (Some(key), it)));
    for (key, (name, value)) in everywhere.chain(each) {
        // For `*`, these are the elements on which some value can run script.
        let sample =
            key.map_or("a form input set meta iframe object", |key| key.name.trim_end_matches('*'));
        let tags: String =
            sample.split(' ').map(|it| format!("<{it} http-equiv></{it}>")).collect();
        let html = format!("{tags}<svg>{tags}</svg><math>{tags}</math>");
        let parser = Parser::new().fragment("template").map_err(PolicyError::new)?;
        let document = parser.parse(html).map_err(PolicyError::new)?;
        for element in document.nodes().filter(|node| node.is_element()) {
            let kind = attributes::kind_of(tables, element, name);
            let is_css = matches!(kind, Some(ValueKind::Css));
            if attributes::runs_script(tables, element, name, kind, value) {
                refuse!("the forced attribute {name}={value:?} {UNLESS_UNSAFE}");
            }
            if let Some(kind) = kind.filter(|_| !is_css)
                && let Err(reason) = attributes::checked_urls(tables, element, name, kind, value)
            {
                refuse!("the forced attribute {name}={value:?} would be removed: {reason}");
            }
        }
    }
    Ok(())
}

struct Compiler<'d> {
    draft: &'d Draft,
    /// The keys that stand for custom elements, longest first.
    patterns: Vec<&'d ElementKey>,
    /// For each namespace, whether a name that is given alone allows its element there.
    takes_plain_names: [bool; 3],
}

impl<'d> Compiler<'d> {
    fn new(draft: &'d Draft) -> Compiler<'d> {
        let keys = draft.named.keys().chain(draft.given.keys()).chain(draft.each.keys());
        let mut patterns: Vec<_> = keys.filter(|key| key.prefix().is_some()).collect();
        patterns.sort_by_key(|key| (usize::MAX - key.name.len(), &key.name));
        patterns.dedup();
        let mut compiler = Compiler { draft, patterns, takes_plain_names: [true, false, false] };
        for (namespace, root) in [(Namespace::Svg, "svg"), (Namespace::MathMl, "math")] {
            let (action, _) = compiler.action(namespace, root, &compiler.keys(namespace, root));
            compiler.takes_plain_names[namespace as usize] = action == Action::Keep;
        }
        compiler
    }

    fn elements(&self) -> Elements {
        let mut elements = Elements::default();
        elements.rules.extend(NAMESPACES.map(|namespace| self.rule(namespace, "", &[])));
        for (namespace, name) in self.mentioned() {
            let place = elements.rules.len();
            let mut rule = self.rule(namespace, name, &self.keys(namespace, name));
            rule.checks.resize(rule.allowed.count_whole(), OnceLock::new());
            elements.rules.push(rule);
            let Some(known) = ElementName::known(namespace, name) else {
                elements.by_name[namespace as usize].insert(name.to_owned(), place);
                continue;
            };
            elements.by_index.resize(elements.by_index.len().max(known.index() + 1), None);
            elements.by_index[known.index()] = Some(place as u32);
        }
        for prefix in self.patterns.iter().filter_map(|key| key.prefix()) {
            let keys: Vec<_> = self.patterns_of(prefix).collect();
            elements.by_prefix.push((prefix.to_owned(), elements.rules.len()));
            elements.rules.push(self.rule(Namespace::Html, prefix, &keys));
        }
        elements
    }

    /// The elements whose rule may differ from that of all the others.
    fn mentioned(&self) -> HashSet<(Namespace, &'d str)> {
        let draft = self.draft;
        let mut mentioned = HashSet::from(UNSAFE_ELEMENTS);
        let special = NOT_PROSE.iter().flat_map(|(_, names)| names.split(' '));
        let special = special.chain(FRAME).chain(["plaintext"]);
        mentioned.extend(special.flat_map(|name| NAMESPACES.map(|namespace| (namespace, name))));
        let actions = draft.given.iter().chain(&draft.named).map(|(key, action)| (key, *action));
        for (key, action) in actions.chain(draft.each.keys().map(|key| (key, Action::Keep))) {
            let is_meant = |namespace: &Namespace| match key.namespace {
                Some(only) => only == *namespace,
                None => action != Action::Keep || self.takes_plain_names[*namespace as usize],
            };
            let namespaces = NAMESPACES.into_iter().filter(is_meant);
            mentioned.extend(namespaces.map(|namespace| (namespace, &*key.name)));
        }
        mentioned.retain(|(_, name)| !name.ends_with('*'));
        mentioned
    }

    fn patterns_of(&self, name: &str) -> impl Iterator<Item = ElementKey> {
        let matches = |key: &&&ElementKey| key.prefix().is_some_and(|it| name.starts_with(it));
        self.patterns.iter().filter(matches).map(|&key| key.clone())
    }

    /// The keys under which the settings may speak of an element, narrowest first.
    fn keys(&self, namespace: Namespace, name: &str) -> Vec<ElementKey> {
        let mut keys = vec![ElementKey::new(Some(namespace), name), ElementKey::new(None, name)];
        if namespace == Namespace::Html && is_custom_element(name) {
            keys.extend(self.patterns_of(name));
        }
        keys
    }

    fn action(&self, namespace: Namespace, name: &str, keys: &[ElementKey]) -> (Action, Reason) {
        let draft = self.draft;
        let look_up = |actions: &HashMap<ElementKey, Action>| {
            keys.iter().find_map(|key| {
                let is_meant =
                    key.namespace.is_some() || self.takes_plain_names[namespace as usize];
                actions.get(key).copied().filter(|&action| is_meant || action != Action::Keep)
            })
        };
        let listed = look_up(&draft.named).or_else(|| look_up(&draft.given));
        let action = listed.unwrap_or(match draft.others {
            Some(Action::Unwrap) if !is_prose(namespace, name) => Action::Drop,
            others => others.unwrap_or(Action::Drop),
        });
        let is_unsafe = !draft.is_unsafe && UNSAFE_ELEMENTS.contains(&(namespace, name));
        match (action, namespace, name) {
            // The standard also takes an unsafe element off the list of those to unwrap.
            (Action::Keep, ..) if is_unsafe => (Action::Drop, Reason::Unsafe),
            (Action::Unwrap, ..) if is_unsafe && listed.is_some() && !draft.is_curated => {
                (Action::Drop, Reason::Unsafe)
            }
            _ if is_unsafe => (action, Reason::Unsafe),
            (Action::Keep, _, "style") if forbids_sheets(draft) => {
                (Action::Drop, Reason::NotAllowed)
            }
            // Nothing ends it, not even its end tag.
            (Action::Keep, Namespace::Html, "plaintext") => (Action::Unwrap, Reason::Misplaced),
            _ => (action, Reason::NotAllowed),
        }
    }

    fn rule(&self, namespace: Namespace, name: &str, keys: &[ElementKey]) -> Rule {
        let (action, reason) = self.action(namespace, name, keys);
        let is_kept_as_frame = self.draft.is_curated
            && namespace == Namespace::Html
            && FRAME.contains(&name)
            && !keys.iter().any(|key| self.draft.named.contains_key(key))
            && keeps_markup(self.draft);
        let mut lists: Vec<&AttributeLists> = Vec::new();
        if action == Action::Keep || is_kept_as_frame {
            lists.extend(keys.iter().filter_map(|key| self.draft.each.get(key)));
            lists.push(&self.draft.every);
        }
        let names = |keys: &mut dyn Iterator<Item = &AttributeKey>| {
            Names::new(keys.filter(|key| key.holds_in(namespace)).map(|key| &*key.name))
        };
        let counted = lists.iter().position(|it| it.is_exclusive).map_or(lists.len(), |at| at + 1);
        let given = lists[..counted].iter().flat_map(|it| &it.allowed);
        let allowed = names(&mut given.chain(lists.iter().flat_map(|it| &it.named)));
        let mut rule = Rule {
            action,
            reason,
            is_kept_as_frame,
            sieve: allowed.sieve(),
            allowed,
            checks: Vec::new(),
            removed: names(&mut lists.iter().flat_map(|it| &it.removed)),
            values: HashMap::new(),
            classes: None,
            forced: Vec::new(),
        };
        if lists.iter().any(|it| it.classes.is_some()) {
            let classes = lists.iter().flat_map(|it| it.classes.iter().flatten());
            rule.classes = Some(Names::new(classes.map(String::as_str)));
        }
        for (name, values) in lists.iter().flat_map(|it| &it.values) {
            rule.values.entry(name.clone()).or_default().extend(values.iter().cloned());
        }
        for forced in lists.iter().flat_map(|it| &it.forced) {
            if rule.forced_value(&forced.0).is_none() && !rule.removed.contains(&forced.0) {
                rule.forced.push(forced.clone());
            }
        }
        rule
    }
}
