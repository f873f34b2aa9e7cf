//! ARIA's roles, and its states and properties, which are all called states here.
//!
//! `table.rs` is generated from the standards, and `html.rs` says how they meet HTML's elements.
//!
//! <https://w3c.github.io/aria/>

use std::ops::{BitAnd, BitOr};

macro_rules! states {
    ($($state:ident $name:literal $scope:ident $value:ident $(($keywords:expr))?;)*) => {
        /// An `aria-*` attribute.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum State { $($state),* }

        impl State {
            pub const ALL: &[State] = &[$(State::$state),*];

            pub(super) fn from_lower_case(name: &str) -> Option<State> {
                match name { $($name => Some(State::$state),)* _ => None }
            }

            #[inline]
            pub fn name(self) -> &'static str {
                static NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            pub fn value(self) -> Value {
                match self { $(State::$state => Value::$value $(($keywords))?),* }
            }
        }

        impl States {
            /// Those that any element takes, unless its role prohibits them.
            pub const GLOBAL: States = States(0 $(| states!(@is global $scope) << State::$state as u64)*);
            /// Those whose use on any element is deprecated since ARIA 1.2.
            pub const ONCE_GLOBAL: States =
                States(0 $(| states!(@is once_global $scope) << State::$state as u64)*);
        }
    };
    (@is global global) => { 1 };
    (@is once_global once_global) => { 1 };
    (@is $wanted:ident $other:ident) => { 0 };
}

macro_rules! roles {
    ($($role:ident $name:literal [$($fact:ident)*]
        $(takes[$($takes:ident)*])? $(needs[$($needs:ident)*])? $(prohibits[$($prohibits:ident)*])?
        $(parents[$($parent:ident)*])? $(children[$($child:ident)*])?;
    )*) => {
        /// A role that a page may use.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Role { $($role),* }

        impl Role {
            pub const ALL: &[Role] = &[$(Role::$role),*];

            pub(super) fn from_lower_case(name: &str) -> Option<Role> {
                match name { $($name => Some(Role::$role),)* _ => None }
            }
        }

        pub(super) static ROLE_FACTS: &[RoleFacts] = &[$(RoleFacts {
            name: $name,
            traits: RoleTraits(0 $(| RoleTraits::$fact.0)*),
            takes: States::of(&[$($(State::$takes),*)?]),
            needs: States::of(&[$($(State::$needs),*)?]),
            prohibits: States::of(&[$($(State::$prohibits),*)?]),
            parents: &[$($(Role::$parent),*)?],
            children: &[$($(Role::$child),*)?],
        }),*];
    };
}

pub mod html;
mod table;

pub use table::{ABSTRACT_ROLES, Role, State};

/// What a state's value must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Text,
    Id,
    Ids,
    Integer,
    Number,
    /// One of these.
    Keyword(&'static [&'static str]),
    /// Any of these, with spaces between.
    Keywords(&'static [&'static str]),
}

impl State {
    /// The state of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<State> {
        State::from_lower_case(name).or_else(|| State::from_lower_case(&name.to_ascii_lowercase()))
    }

    pub fn keywords(self) -> &'static [&'static str] {
        match self.value() {
            Value::Keyword(keywords) | Value::Keywords(keywords) => keywords,
            _ => &[],
        }
    }

    /// The least value of an integer. A count of -1 says that the total is not known.
    pub fn minimum(self) -> i64 {
        match self {
            State::Colcount | State::Rowcount | State::Setsize => -1,
            State::Rowspan => 0,
            _ => 1,
        }
    }

    pub fn is_deprecated(self) -> bool {
        matches!(self, State::Dropeffect | State::Grabbed)
    }
}

/// A set of states.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct States(u64);

impl States {
    pub const NONE: States = States(0);
    /// Those that give an element a name.
    pub const NAMING: States = States::of(&[State::Label, State::Labelledby, State::Braillelabel]);

    pub const fn of(mut states: &[State]) -> States {
        let mut bits = 0;
        while let [first, rest @ ..] = states {
            (bits, states) = (bits | 1 << *first as u64, rest);
        }
        States(bits)
    }

    #[inline]
    pub fn has(self, state: State) -> bool {
        self.0 >> state as u64 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self == States::NONE
    }

    pub fn without(self, others: States) -> States {
        States(self.0 & !others.0)
    }

    pub fn iter(mut self) -> impl Iterator<Item = State> {
        std::iter::from_fn(move || {
            let state = *State::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(state)
        })
    }
}

impl From<State> for States {
    fn from(state: State) -> States {
        States::of(&[state])
    }
}

impl BitOr for States {
    type Output = States;

    fn bitor(self, other: States) -> States {
        States(self.0 | other.0)
    }
}

impl BitAnd for States {
    type Output = States;

    fn bitand(self, other: States) -> States {
        States(self.0 & other.0)
    }
}

#[derive(Clone, Copy)]
pub struct RoleTraits(u8);

impl RoleTraits {
    // The role is the one of this name, or inherits from it.
    pub const WIDGET: RoleTraits = RoleTraits(1 << 0);
    pub const LANDMARK: RoleTraits = RoleTraits(1 << 1);
    pub const LINK: RoleTraits = RoleTraits(1 << 2);
    pub const CELL: RoleTraits = RoleTraits(1 << 3);

    pub const NAMED_BY_CONTENT: RoleTraits = RoleTraits(1 << 4);
    /// Assistive technology is told of its text, and not of the elements in it.
    pub const PRESENTATIONAL_CHILDREN: RoleTraits = RoleTraits(1 << 5);
}

pub struct RoleFacts {
    pub name: &'static str,
    traits: RoleTraits,
    /// The states that it supports beside the global ones.
    pub takes: States,
    pub needs: States,
    pub prohibits: States,
    /// One of these must own it, if there are any.
    pub parents: &'static [Role],
    /// It may own only these, if there are any.
    pub children: &'static [Role],
}

impl Role {
    /// Further names for roles of the table.
    pub const SYNONYMS: [(&str, Role); 2] = [("none", Role::Presentation), ("image", Role::Img)];

    /// The role of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Role> {
        let synonym = || Role::SYNONYMS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name));
        Role::from_lower_case(name)
            .or_else(|| Some(synonym()?.1))
            .or_else(|| Role::from_lower_case(&name.to_ascii_lowercase()))
    }

    #[inline]
    pub fn facts(self) -> &'static RoleFacts {
        &table::ROLE_FACTS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// Its name and any synonym.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let synonyms = Role::SYNONYMS.into_iter().filter(move |it| it.1 == self);
        [self.name()].into_iter().chain(synonyms.map(|it| it.0))
    }

    #[inline]
    pub fn is(self, traits: RoleTraits) -> bool {
        self.facts().traits.0 & traits.0 != 0
    }

    pub fn is_table(self) -> bool {
        matches!(self, Role::Table | Role::Grid | Role::Treegrid)
    }

    pub fn is_deprecated(self) -> bool {
        matches!(self, Role::Directory | Role::DocBiblioentry | Role::DocEndnote)
    }

    /// Whether it may own a `child`. A tree's items come in groups, which its own entry leaves out.
    pub fn may_own(self, child: Role) -> bool {
        self.facts().children.contains(&child) || (self, child) == (Role::Tree, Role::Group)
    }

    /// Whether only the draft of ARIA 1.3 prohibits naming it, and the last recommendation does not.
    pub fn was_nameable(self) -> bool {
        use Role::{Definition, Mark, Suggestion, Term, Time, Tooltip};
        matches!(self, Definition | Mark | Suggestion | Term | Time | Tooltip)
    }

    /// The states that it had in ARIA 1.0 or 1.1. Pages that were right then get only a warning.
    #[rustfmt::skip]
    pub fn took_of_old(self) -> States {
        use Role::*;
        use State::{Activedescendant, Expanded, Level, Orientation, Selected};
        States::of(match self {
            Grid | Gridcell | Listitem | Tablist | Treegrid => &[Expanded, Level],
            Combobox | Search => &[Expanded, Orientation],
            Rowgroup => &[Activedescendant, Expanded],
            Menuitemradio | Radio => &[Selected],
            Alert | Alertdialog | Article | Banner | Complementary | Contentinfo | Definition | Dialog
            | Directory | Document | Feed | Figure | Form | Group | Heading | Img | List | Log | Main
            | Marquee | Math | Menu | Menubar | Navigation | Note | Radiogroup | Region | Separator
            | Status | Tabpanel | Term | Timer | Toolbar | Tooltip | Tree => &[Expanded],
            _ => &[],
        })
    }

    /// The states that ARIA 1.2, which the ACT rules go by, gives it and the draft of 1.3 does not.
    pub fn took_until_now(self) -> States {
        match self {
            Role::Listitem => State::Level.into(),
            Role::Listbox => State::Expanded.into(),
            _ => States::NONE,
        }
    }
}
