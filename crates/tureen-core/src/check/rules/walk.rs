//! The one walk over a page that all families of rules share.

use super::less_than_in_text;
use crate::Node;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{Element, IntendedTree, Item, PairingFault, SyntaxFault};
use crate::check::rule::RuleSet;

/// What every family is given.
#[derive(Clone, Copy)]
pub struct Context<'t> {
    pub tree: &'t IntendedTree<'t>,
    pub rules: &'t RuleSet,
    /// Whether end tags that HTML lets be left out are wanted too.
    pub is_strict: bool,
}

impl Context<'_> {
    /// Whether a rule has to run. Its family asks this once, if the rule's work is worth sparing.
    pub fn runs(&self, rule: Rule) -> bool {
        self.rules.has(rule) || less_than_in_text::is_needed_by_another(rule, self.rules)
    }
}

/// Rules that share their logic or their state. A family is made only if one of its rules is on.
///
/// The walk calls the methods in the order in which they stand here. Each does nothing by default.
#[allow(unused_variables)]
pub trait Family<'t>: Sized {
    /// The rules of other families that this one reports too.
    const ALSO_REPORTS: &'static [Rule] = &[];
    /// Whether [`Family::browser_element`] is to be called.
    const READS_BROWSER_TREE: bool = false;

    fn new(context: Context<'t>) -> Self;

    /// For each fault within a tag, a comment or a text.
    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {}

    /// Once, for what concerns the text as a whole.
    fn whole_text(&mut self, report: &mut Report) {}

    /// For each fault in how tags pair up.
    fn pairing_fault(&mut self, fault: &PairingFault, report: &mut Report) {}

    /// For each item of the intended tree, in source order.
    fn item(&mut self, item: Item<'t>, report: &mut Report) {}

    /// After [`Family::item`], if the item is an element.
    fn element(&mut self, element: Element<'t>, report: &mut Report) {}

    /// For each element of the browser's tree, in tree order, other than those that a fault may
    /// have moved: one cause gives one diagnostic. Content models belong here.
    fn browser_element(&mut self, element: Node<'t>, report: &mut Report) {}

    /// Once, at the end.
    fn finish(&mut self, report: &mut Report) {}
}

/// Where a family puts its diagnostics.
#[derive(Default)]
pub struct Report(pub(super) Vec<Draft>);

impl Report {
    #[cold]
    #[inline(never)]
    pub fn push(&mut self, draft: Draft) {
        self.0.push(draft);
    }

    /// Most calls bring `None`, which then costs one comparison.
    #[inline]
    pub fn extend(&mut self, drafts: impl IntoIterator<Item = Draft>) {
        for draft in drafts {
            self.push(draft);
        }
    }
}

/// The elements of the browser's tree whose start tags are outside every faulted region. One that
/// has no start tag goes by its parent.
pub(super) fn sound_browser_elements<'t>(
    tree: &'t IntendedTree<'t>,
) -> impl Iterator<Item = Node<'t>> {
    let document = tree.document();
    // With each end raised to the furthest so far, only the last region to start need be asked.
    let mut furthest = 0;
    let regions = tree.faulted_regions().into_iter().map(|region| {
        let region = document.source.file_range(region);
        furthest = region.end.max(furthest);
        region.start..furthest
    });
    let regions: Vec<_> = regions.collect();
    document.root().descendants().filter(move |node| {
        let tag = node.start_tag().or_else(|| node.parent()?.start_tag());
        let is_faulted = tag.map(|tag| tag.span().start).is_some_and(|at| {
            let started = regions.partition_point(|region| region.start <= at);
            regions[..started].last().is_some_and(|region| at < region.end)
        });
        node.is_element() && !is_faulted
    })
}

/// Makes `DECLARED`, the rules of each family, and `walk`, which runs the families that are on.
///
/// It is a macro so that every call is direct, and a method that a family leaves out costs nothing.
macro_rules! families {
    ($($module:ident :: $family:ident,)*) => {
        pub(in crate::check) const DECLARED: &[&[$crate::check::Rule]] = &[$($module::RULES),*];

        fn walk(context: Context<'_>) -> Vec<Draft> {
            let tree = context.tree;
            let mut reads_browser_tree = false;
            $(
                let reports = || $module::RULES.iter().chain($module::$family::ALSO_REPORTS);
                let mut $module = reports().any(|&rule| context.runs(rule)).then(|| {
                    reads_browser_tree |= $module::$family::READS_BROWSER_TREE;
                    ($module::$family::new(context), Report::default())
                });
            )*
            // Of the diagnostics at one place, those about its syntax come first.
            let mut first = Report::default();
            for &fault in tree.syntax_faults() {
                $(if let Some((family, _)) = &mut $module {
                    let reported = first.0.len();
                    family.syntax_fault(fault, &mut first);
                    debug_assert!(first.0[reported..].iter().all(|draft| {
                        [$module::RULES, $module::$family::ALSO_REPORTS].concat().contains(&draft.rule)
                    }));
                })*
            }
            $(if let Some((family, _)) = &mut $module { family.whole_text(&mut first) })*
            for fault in tree.pairing_faults() {
                $(if let Some((family, _)) = &mut $module { family.pairing_fault(fault, &mut first) })*
            }
            for item in tree.items() {
                $crate::probe::step();
                $(if let Some((family, report)) = &mut $module { family.item(item, report) })*
                if let Some(element) = item.as_element() {
                    $(if let Some((family, report)) = &mut $module { family.element(element, report) })*
                }
            }
            if reads_browser_tree {
                for node in $crate::check::rules::walk::sound_browser_elements(tree) {
                    $(if let Some((family, report)) = &mut $module { family.browser_element(node, report) })*
                }
            }
            let mut drafts = first.0;
            $(if let Some((mut family, mut report)) = $module {
                family.finish(&mut report);
                drafts.append(&mut report.0);
            })*
            drafts.sort_by_key(|draft| draft.span.start);
            drafts
        }
    };
}
pub(super) use families;
