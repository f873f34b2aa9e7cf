//! Collecting the settings of a policy. `compile` checks them and makes the tables.

use std::collections::HashMap;
use std::str::FromStr;

use tureen_core::render::Action;

use crate::error::{by_name, refuse};
use crate::names::{AttributeKey, ElementKey};
use crate::{Policy, PolicyError, Preset, RelativeUrls};

/// What becomes of an element that a policy does not name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Disallowed {
    /// Its tags go and its content stays, unless that is no prose, as in `script` and `style`.
    Unwrap,
    /// Its tags become text that a reader sees.
    Escape,
    /// It goes with all that it holds.
    Remove,
}

impl Disallowed {
    /// The stable name: `unwrap`, `escape` or `remove`. `parse` reads it back.
    pub fn name(self) -> &'static str {
        match self {
            Disallowed::Unwrap => "unwrap",
            Disallowed::Escape => "escape",
            Disallowed::Remove => "remove",
        }
    }
}

impl FromStr for Disallowed {
    type Err = PolicyError;

    fn from_str(name: &str) -> Result<Disallowed, PolicyError> {
        let all = [Disallowed::Unwrap, Disallowed::Escape, Disallowed::Remove];
        by_name(&all, Disallowed::name, name)
    }
}

/// The settings about the attributes of one element, or of every element.
#[derive(Clone, Debug, Default)]
pub(crate) struct AttributeLists {
    /// By a preset or by one of the standard's configurations.
    pub allowed: Vec<AttributeKey>,
    /// By the caller, for whom a contradiction is an error.
    pub named: Vec<AttributeKey>,
    pub removed: Vec<AttributeKey>,
    /// Whether what is allowed on every element does not count for this one.
    pub is_exclusive: bool,
    pub values: Vec<(String, Vec<String>)>,
    pub classes: Option<Vec<String>>,
    pub forced: Vec<(String, String)>,
}

/// The settings so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    /// The elements of a preset or of one of the standard's configurations.
    pub given: HashMap<ElementKey, Action>,
    /// The caller's, which go before those.
    pub named: HashMap<ElementKey, Action>,
    /// For all other elements. `None` removes them.
    pub others: Option<Action>,
    pub every: AttributeLists,
    pub each: HashMap<ElementKey, AttributeLists>,
    /// Whether it started from `rich` or `text`, which do more than the standard's sanitizer.
    pub is_curated: bool,
    pub keeps_comments: bool,
    /// The targets of processing instructions, and whether they are the ones to remove.
    pub instructions: (Vec<String>, bool),
    /// `None` allows all.
    pub schemes: Option<Vec<String>>,
    pub keeps_javascript_urls: bool,
    pub hosts: Option<Vec<String>>,
    pub resource_hosts: Option<Vec<String>>,
    pub relative_urls: RelativeUrls,
    pub id_prefix: String,
    pub css_properties: Option<Vec<String>>,
    pub linkifies: bool,
    pub is_unsafe: bool,
}

/// Changes a preset into a [`Policy`] of your own. See [`Policy::builder`].
///
/// ```
/// use tureen::sanitize::{Policy, Preset};
///
/// let policy = Policy::builder(Preset::Rich)
///     .allow_classes("code", ["language-*"])
///     .force_attribute("a", "rel", "nofollow ugc")
///     .resource_hosts(["img.shop.example"])
///     .build()?;
/// let html = "<code class='language-rs big'>x</code><img src=//ads.test/a.gif alt=Ad>";
/// assert_eq!(policy.sanitize(html)?, r#"<code class="language-rs">x</code><img alt="Ad">"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Names
///
/// | written | means |
/// | --- | --- |
/// | `a` | HTML's element; and SVG's and MathML's of that name, if `svg` or `math` is allowed |
/// | `html a`, `svg a`, `math mi` | the element in that namespace only |
/// | `my-*`, `*-*` | the custom elements that start with `my-`; all custom elements |
/// | `*`, where attributes are set | every element that is kept |
/// | `data-*` | the attributes, classes or CSS properties that start with `data-` |
///
/// Letter case counts only in classes and values. [`PolicyBuilder::build`] reports any mistake.
#[derive(Clone, Debug)]
#[must_use]
pub struct PolicyBuilder {
    pub(crate) draft: Draft,
    first_error: Option<PolicyError>,
}

fn owned(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    texts.into_iter().map(|text| text.as_ref().to_owned()).collect()
}

fn attribute_keys(
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<AttributeKey>, PolicyError> {
    names.into_iter().map(|name| AttributeKey::parse(name.as_ref())).collect()
}

/// For a setting that is about one attribute, and so takes no `*`.
fn one_attribute(name: &str) -> Result<AttributeKey, PolicyError> {
    if name.ends_with('*') {
        refuse!("{name:?} stands for several attributes, but values belong to one");
    }
    AttributeKey::parse(name)
}

impl Draft {
    /// The lists of an element, or for `*` those of every element.
    fn lists(&mut self, element: &str) -> Result<&mut AttributeLists, PolicyError> {
        if element == "*" {
            return Ok(&mut self.every);
        }
        Ok(self.each.entry(ElementKey::parse(element)?).or_default())
    }
}

impl PolicyBuilder {
    pub(crate) fn new(draft: Draft) -> PolicyBuilder {
        PolicyBuilder { draft, first_error: None }
    }

    pub(crate) fn of_preset(preset: Preset) -> PolicyBuilder {
        PolicyBuilder::new(preset.draft())
    }

    fn set(mut self, change: impl FnOnce(&mut Draft)) -> Self {
        change(&mut self.draft);
        self
    }

    fn try_set(mut self, change: impl FnOnce(&mut Draft) -> Result<(), PolicyError>) -> Self {
        let error = change(&mut self.draft).err();
        self.first_error = self.first_error.or(error);
        self
    }

    fn elements(self, names: impl IntoIterator<Item = impl AsRef<str>>, action: Action) -> Self {
        let word = |action| match action {
            Action::Keep => "allowed",
            Action::Unwrap => "unwrapped",
            _ => "removed",
        };
        self.try_set(|draft| {
            for name in names {
                let key = ElementKey::parse(name.as_ref())?;
                let earlier = draft.named.insert(key.clone(), action).unwrap_or(action);
                if earlier != action {
                    refuse!("{key} is both {} and {}", word(earlier), word(action));
                }
            }
            Ok(())
        })
    }

    /// Allows none of the preset's elements. Those that you allow again keep the preset's
    /// attributes.
    pub fn without_preset_elements(self) -> Self {
        self.set(|draft| draft.given.retain(|_, action| *action != Action::Keep))
    }

    /// Allows none of the preset's attributes.
    pub fn without_preset_attributes(self) -> Self {
        self.set(|draft| {
            let all = draft.each.values_mut().chain([&mut draft.every]);
            all.for_each(|lists| lists.allowed.clear());
        })
    }

    /// Keeps these elements too.
    pub fn allow_elements(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.elements(names, Action::Keep)
    }

    /// Removes these elements with all that they hold.
    pub fn remove_elements(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.elements(names, Action::Drop)
    }

    /// Removes the tags of these elements, and keeps what they hold.
    pub fn unwrap_elements(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.elements(names, Action::Unwrap)
    }

    /// Says what becomes of all other elements.
    pub fn disallowed(self, treatment: Disallowed) -> Self {
        self.set(|draft| {
            draft.others = match treatment {
                Disallowed::Unwrap => Some(Action::Unwrap),
                Disallowed::Escape => Some(Action::Escape),
                Disallowed::Remove => None,
            }
        })
    }

    /// Keeps these attributes too, on `element` if that is kept.
    pub fn allow_attributes(
        self,
        element: &str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        self.try_set(|draft| {
            draft.lists(element)?.named.extend(attribute_keys(names)?);
            Ok(())
        })
    }

    /// Removes these attributes from `element`, though a wider setting allows them.
    pub fn remove_attributes(
        self,
        element: &str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        self.try_set(|draft| {
            draft.lists(element)?.removed.extend(attribute_keys(names)?);
            Ok(())
        })
    }

    /// Keeps `attribute` on `element`, but only with exactly one of these values.
    pub fn allow_values(
        self,
        element: &str,
        attribute: &str,
        values: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        self.try_set(|draft| {
            let (lists, key) = (draft.lists(element)?, one_attribute(attribute)?);
            lists.values.push((key.name.clone(), owned(values)));
            lists.named.push(key);
            Ok(())
        })
    }

    /// Keeps `class` on `element`, but only these of its words.
    pub fn allow_classes(
        self,
        element: &str,
        classes: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        self.try_set(|draft| {
            let (lists, classes) = (draft.lists(element)?, owned(classes));
            if let Some(words) = classes.iter().find(|it| it.split_ascii_whitespace().count() != 1)
            {
                refuse!("{words:?} is not one class");
            }
            lists.classes.get_or_insert_default().extend(classes);
            lists.named.push(AttributeKey::new("class"));
            Ok(())
        })
    }

    /// Gives each `element` that is kept this attribute, in place of any that it has.
    pub fn force_attribute(self, element: &str, attribute: &str, value: &str) -> Self {
        self.try_set(|draft| {
            let (lists, name) = (draft.lists(element)?, one_attribute(attribute)?.name);
            if lists.forced.iter().any(|earlier| earlier.0 == name && earlier.1 != value) {
                refuse!("the attribute {name:?} of {element:?} is forced to two values");
            }
            // A parser makes U+FFFD of a NUL, so the value would never be found again.
            lists.forced.push((name, value.replace('\0', "\u{FFFD}")));
            Ok(())
        })
    }

    /// Allows only these schemes, in every attribute that holds a URL. `data` holds only for
    /// images and media.
    pub fn url_schemes(self, schemes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.set(|draft| draft.schemes = Some(owned(schemes)))
    }

    /// Allows only these hosts, in every URL that has one. Each is a name such as `shop.example`
    /// or `*.shop.example`, or an origin of an [`Allowlist`](tureen_address::Allowlist). A URL that
    /// passes is written as the allowlist rebuilds it.
    pub fn hosts(self, hosts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.set(|draft| draft.hosts = Some(owned(hosts)))
    }

    /// Takes the place of [`PolicyBuilder::hosts`] for all but links: images, media, CSS, `ping`
    /// and the targets of forms. With none, nothing loads from another site.
    pub fn resource_hosts(self, hosts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.set(|draft| draft.resource_hosts = Some(owned(hosts)))
    }

    /// Says what becomes of relative URLs. By default they stay.
    pub fn relative_urls(self, treatment: RelativeUrls) -> Self {
        self.set(|draft| draft.relative_urls = treatment)
    }

    /// Puts `prefix` before each `id` and `name` that lacks it, so that none can shadow a name of
    /// the page's scripts. References such as `href="#note"` and `for` get it too.
    pub fn id_prefix(self, prefix: &str) -> Self {
        self.set(|draft| draft.id_prefix = prefix.to_owned())
    }

    /// Allows only these properties in `style` attributes, where those are allowed.
    pub fn css_properties(self, properties: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.set(|draft| draft.css_properties = Some(owned(properties)))
    }

    /// Keeps comments.
    pub fn comments(self, keep: bool) -> Self {
        self.set(|draft| draft.keeps_comments = keep)
    }

    /// Makes links of the URLs and email addresses in text, except in links and in code. Each is
    /// treated like a link that the author wrote.
    pub fn linkify(self, linkify: bool) -> Self {
        self.set(|draft| draft.linkifies = linkify)
    }

    /// Lets the other settings allow what can run script: `script`, `iframe`, `object`, `embed`,
    /// `frame`, `base`, SVG's `use`, event handlers, `srcdoc` and `javascript:` URLs. It allows
    /// nothing by itself.
    pub fn allow_unsafe(self, allow: bool) -> Self {
        self.set(|draft| draft.is_unsafe = allow)
    }

    /// Checks the settings and makes the policy.
    ///
    /// # Errors
    ///
    /// If a name is not well formed, two settings contradict each other, or one allows what can
    /// run script without [`PolicyBuilder::allow_unsafe`].
    pub fn build(self) -> Result<Policy, PolicyError> {
        self.first_error.map_or_else(|| crate::compile::compile(&self.draft), Err)
    }
}
