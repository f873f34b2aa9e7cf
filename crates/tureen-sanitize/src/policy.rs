//! A policy as tables: a rule for each element, and the settings that hold for all.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use tureen_core::render::{Action, ElementName};
use tureen_core::{Error, Namespace, Node};

use crate::attributes::Check;
use crate::names::{Names, Sieve, is_custom_element};
use crate::urls::UrlRules;
use crate::{PolicyBuilder, PolicyError, Preset, Reason, Sanitizer};

/// What may stay in a snippet or a page. Build one once and use it often: it is cheap to clone,
/// and can be shared between threads. The default is [`Preset::Rich`].
#[derive(Clone)]
pub struct Policy(pub(crate) Arc<Tables>);

impl Policy {
    /// A policy that is built in.
    pub fn preset(preset: Preset) -> &'static Policy {
        static BUILT: [OnceLock<Policy>; Preset::ALL.len()] = [const { OnceLock::new() }; _];
        BUILT[preset as usize]
            .get_or_init(|| Policy::builder(preset).build().expect("the presets are consistent"))
    }

    /// Starts a policy of your own from a preset.
    pub fn builder(preset: Preset) -> PolicyBuilder {
        PolicyBuilder::of_preset(preset)
    }

    /// Reads a policy file: the JSON of a configuration for the HTML Standard's `setHTML`, in
    /// which the other settings of [`PolicyBuilder`] have keys too.
    ///
    /// ```
    /// let policy = tureen::sanitize::Policy::from_json(r#"{"removeElements": ["img"]}"#)?;
    /// assert_eq!(policy.sanitize("<p id=a onclick=b()><img src=c>")?, r#"<p id="a"></p>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is not JSON, has an unknown or repeated key, or is not valid by the standard's rules or
    /// by those of [`PolicyBuilder::build`].
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Policy, PolicyError> {
        crate::config::read(json.as_ref())?.build()
    }

    /// Sanitizes a snippet, read as the content of a `div`. [`Sanitizer`] has the options.
    ///
    /// # Errors
    ///
    /// Only if the input passes one of the parser's limits.
    pub fn sanitize(&self, html: &str) -> Result<String, Error> {
        Ok(Sanitizer::new(self).sanitize(html)?.into_html())
    }
}

impl Default for Policy {
    fn default() -> Policy {
        Policy::preset(Preset::default()).clone()
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("is_unsafe", &self.0.is_unsafe).finish_non_exhaustive()
    }
}

pub(crate) const NAMESPACES: [Namespace; 3] = [Namespace::Html, Namespace::Svg, Namespace::MathMl];

pub(crate) struct Tables {
    pub elements: Elements,
    pub urls: UrlRules,
    /// `None` leaves `style` attributes as they are.
    pub css_properties: Option<Names>,
    pub keeps_comments: bool,
    pub instructions: (Vec<String>, bool),
    /// Whether a whole page keeps its doctype.
    pub keeps_doctype: bool,
    /// Whether the policy started from `rich` or `text`, and so may differ from `setHTML`.
    pub is_curated: bool,
    /// Whether the tags that are not allowed become text.
    pub escapes: bool,
    /// Whether a `link` to a style sheet is removed.
    pub forbids_sheets: bool,
    pub linkifies: bool,
    pub is_unsafe: bool,
}

/// Finds the rule for an element. The lists with three entries follow [`NAMESPACES`].
#[derive(Default)]
pub(crate) struct Elements {
    /// The first three are for the elements that the policy does not mention.
    pub rules: Vec<Rule>,
    /// The place in `rules` for each [`ElementName::index`] that is known in advance.
    pub by_index: Vec<Option<u32>>,
    pub by_name: [HashMap<String, usize>; 3],
    /// For custom elements, longest prefix first.
    pub by_prefix: Vec<(String, usize)>,
}

impl Elements {
    #[inline]
    pub fn rule(&self, element: Node<'_>) -> &Rule {
        let name = element.element_name();
        let namespace = name.namespace() as usize;
        // A document numbers its own names after all that are known in advance.
        let place = match self.by_index.get(name.index()) {
            Some(place) => place.map(|place| place as usize),
            None => self.place_by_name(element, namespace),
        };
        &self.rules[place.unwrap_or(namespace)]
    }

    fn place_by_name(&self, element: Node<'_>, namespace: usize) -> Option<usize> {
        let name = &*crate::attributes::lower_case(element.name().into());
        self.by_name[namespace].get(name).copied().or_else(|| {
            let (_, place) = self.by_prefix.iter().find(|(prefix, _)| name.starts_with(prefix))?;
            (NAMESPACES[namespace] == Namespace::Html && is_custom_element(name)).then_some(*place)
        })
    }

    /// The rule for HTML's `a`.
    pub fn link_rule(&self) -> &Rule {
        let place = self.by_index.get(ElementName::A.index()).copied().flatten();
        &self.rules[place.unwrap_or(0) as usize]
    }
}

/// What becomes of one kind of element, and of its attributes if it is kept.
pub(crate) struct Rule {
    pub action: Action,
    /// Why it is not kept.
    pub reason: Reason,
    /// Whether it is kept all the same as the `html`, `head`, `title` or `body` of a whole page.
    pub is_kept_as_frame: bool,
    pub allowed: Names,
    /// That of `allowed`.
    pub sieve: Sieve,
    /// One for each [`Names::position`] of `allowed`, if the rule is for one element alone.
    pub checks: Vec<OnceLock<Check>>,
    /// These go before `allowed`.
    pub removed: Names,
    pub values: HashMap<String, Vec<String>>,
    pub classes: Option<Names>,
    pub forced: Vec<(String, String)>,
}

impl Rule {
    /// `attribute` is in lower case.
    #[inline]
    pub fn allows(&self, attribute: &str) -> bool {
        self.allowed.contains(attribute) && !self.removed.contains(attribute)
    }

    #[inline]
    pub fn forced_value(&self, attribute: &str) -> Option<&str> {
        self.forced.iter().find(|(name, _)| name == attribute).map(|(_, value)| &**value)
    }
}
