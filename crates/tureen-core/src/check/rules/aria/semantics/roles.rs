//! The role that an element has by itself, the one that it is given, and which of them counts.
//!
//! <https://w3c.github.io/html-aria/#docconformance>
//! <https://w3c.github.io/aria/#conflict_resolution_presentation_none>

use super::{Common, Flags, Node, Semantics};
use crate::check::rules::given::Given;
use crate::spec::Name;
use crate::spec::aria::html::{self, InputType};
use crate::spec::aria::{Role, RoleTraits, State, States};

impl<'t> Semantics<'t> {
    #[inline]
    pub(super) fn find_role(&self, node: &mut Node<'t>) {
        node.implicit = self.implicit_role(node);
        let mut is_unknown =
            node.is(Flags::COMPONENT) || node.name == Name::INPUT && node.input.is_none();
        if node.may_have(Common::Role) {
            let given = node.given(Common::Role);
            let mut words = given.known().unwrap_or_default().split_ascii_whitespace().peekable();
            let has_words = words.peek().is_some();
            node.explicit = words.find_map(Role::from_name);
            node.flags.set(Flags::ROLE_INVALID, has_words && node.explicit.is_none());
            // A custom element keeps its `role`. A component may pass it to any element, or to none.
            let is_custom = !self.tree.is_template() && node.explicit.is_some();
            is_unknown = given.is_unknown() || is_unknown && !is_custom;
        }
        node.flags.set(Flags::ROLE_UNKNOWN, is_unknown);
        node.role = match node.explicit {
            _ if is_unknown => None,
            _ if node.is_marked_decorative() && !node.must_be_exposed() => Some(Role::Presentation),
            Some(Role::Presentation) | None => {
                // The cell of a presentational table is nothing in particular if it must be exposed.
                node.implicit.filter(|&it| it != Role::Presentation || !node.must_be_exposed())
            }
            explicit => explicit,
        };
    }

    #[inline]
    fn implicit_role(&self, node: &Node<'t>) -> Option<Role> {
        let own = html::own_role(node.name);
        match node.name {
            Name::A | Name::AREA if node.may_have(Common::Href) => Some(Role::Link),
            Name::HEADER if node.is(Flags::IN_SECTION) => Some(Role::Sectionheader),
            Name::FOOTER if node.is(Flags::IN_SECTION) => Some(Role::Sectionfooter),
            Name::SECTION if node.may_be_labelled() => Some(Role::Region),
            Name::INPUT => node.input_role(),
            Name::SELECT if node.is_list_box() => Some(Role::Listbox),
            Name::LI => match self.parent(node).filter(|_| !node.is(Flags::PARENT_UNKNOWN)) {
                Some(list) if list.role == Some(Role::Presentation) => Some(Role::Presentation),
                Some(list) if ![list.implicit, list.role].contains(&Some(Role::List)) => {
                    Some(Role::Generic)
                }
                _ => own,
            },
            Name::TBODY | Name::THEAD | Name::TFOOT | Name::TR | Name::TD | Name::TH => {
                self.role_in_table(node, own)
            }
            _ if node.is_foreign() => match node.name.local() {
                Name::SVG => Some(Role::GraphicsDocument),
                Name::MATH => Some(Role::Math),
                Name::A if node.may_have(Common::Href) || node.is_old_svg_link() => {
                    Some(Role::Link)
                }
                _ => None,
            },
            _ => own,
        }
    }

    /// The parts of a table have their roles only while it is a table.
    fn role_in_table(&self, node: &Node<'t>, own: Option<Role>) -> Option<Role> {
        let Some(table) = node.table.map(|id| &self[id]) else {
            return own.filter(|_| node.is(Flags::ANCESTRY_UNKNOWN));
        };
        match (table.role?, node.name) {
            (Role::Presentation, _) => Some(Role::Presentation),
            (role, _) if !role.is_table() => None,
            (Role::Grid | Role::Treegrid, Name::TD) => Some(Role::Gridcell),
            (_, Name::TH) => {
                let scope = node.element.given("scope");
                let is_before_data = node.element.after().is_some_and(|it| it.name() == Name::TD);
                let heads_row =
                    scope.is("row") || scope.is("rowgroup") || scope.is_absent() && is_before_data;
                if heads_row { Some(Role::Rowheader) } else { own }
            }
            _ => own,
        }
    }
}

impl Node<'_> {
    fn input_role(&self) -> Option<Role> {
        let takes_list =
            matches!(self.input?, InputType::Text | InputType::Search | InputType::Address);
        let list = if takes_list { self.element.given("list") } else { Given::Absent };
        if list.is_present() || list.is_unknown() && !self.writes(Common::Role) {
            return Some(Role::Combobox);
        }
        self.input?.role()
    }

    fn is_list_box(&self) -> bool {
        self.element.has("multiple") || self.element.given("size").integer() > Some(1)
    }

    fn is_old_svg_link(&self) -> bool {
        !self.element.lacks("xlink:href")
    }

    /// Whether it may have one of the attributes that can name any element.
    pub fn may_be_labelled(&self) -> bool {
        self.may_have(Common::Title)
            || [State::Label, State::Labelledby].iter().any(|&it| !self.state(it).is_absent())
    }

    /// Whether its author asks for it to be left out of the accessibility tree.
    #[inline]
    pub fn is_marked_decorative(&self) -> bool {
        match self.explicit {
            Some(role) => role == Role::Presentation,
            None => self.name == Name::IMG && self.given(Common::Alt).is(""),
        }
    }

    /// The states that get it a place in the accessibility tree whatever its role.
    #[inline]
    pub fn global_states(&self) -> States {
        (self.states & (States::GLOBAL | States::ONCE_GLOBAL)).without(State::Hidden.into())
    }

    /// Whether a browser exposes it even if it has no role, or the role `presentation`.
    #[inline]
    pub fn must_be_exposed(&self) -> bool {
        self.is(Flags::FOCUSABLE)
            || self.global_states().iter().any(|it| self.state(it).is_present())
    }

    #[inline]
    pub fn has_role(&self, traits: RoleTraits) -> bool {
        self.role.is_some_and(|role| role.is(traits))
    }

    #[inline]
    pub(super) fn flags_from_role(&self) -> Flags {
        use Role::{Article, Complementary, Main, Navigation, Region};
        let mut flags = Flags::default();
        flags.set(Flags::FLATTENED, self.has_role(RoleTraits::PRESENTATIONAL_CHILDREN));
        let is_section =
            matches!(
                self.name,
                Name::ARTICLE | Name::ASIDE | Name::MAIN | Name::NAV | Name::SECTION
            ) || matches!(self.role, Some(Article | Complementary | Main | Navigation | Region));
        flags.set(Flags::IN_SECTION, is_section);
        flags
    }

    /// The states that it takes beside the global ones: those of its role, or else of its element.
    pub fn supported_states(&self) -> States {
        let of_role = |role: Role| role.facts().takes;
        let of_element = match self.name {
            Name::AUDIO | Name::VIDEO => of_role(Role::Application),
            Name::SELECT => State::Multiselectable.into(),
            Name::SUMMARY => States::of(&[State::Disabled, State::Haspopup]),
            // A row of a partial may be in a grid.
            Name::TD if self.table.is_none() => of_role(Role::Gridcell),
            _ => self.input.map_or(States::NONE, InputType::states),
        };
        self.role.map_or(States::NONE, of_role) | of_element
    }
}
