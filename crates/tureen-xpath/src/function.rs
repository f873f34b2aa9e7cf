//! The names and signatures of the functions.

use std::ops::RangeInclusive;

use crate::value::Kind;

const MANY: usize = usize::MAX;

macro_rules! functions {
    ($($function:ident $name:literal ($arguments:expr) -> $kind:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Function {
            $($function,)*
        }

        impl Function {
            pub fn named(name: &str) -> Option<Function> {
                match name {
                    $($name => Some(Function::$function),)*
                    _ => None,
                }
            }

            /// How many arguments it takes.
            pub fn arguments(self) -> RangeInclusive<usize> {
                match self {
                    $(Function::$function => $arguments,)*
                }
            }

            /// What it gives.
            pub fn kind(self) -> Kind {
                match self {
                    $(Function::$function => Kind::$kind,)*
                }
            }
        }
    };
}

functions! {
    // XPath 1.0
    Last "last" (0..=0) -> Number,
    Position "position" (0..=0) -> Number,
    Count "count" (1..=1) -> Number,
    Id "id" (1..=1) -> Nodes,
    LocalName "local-name" (0..=1) -> String,
    NamespaceUri "namespace-uri" (0..=1) -> String,
    Name "name" (0..=1) -> String,
    String "string" (0..=1) -> String,
    Concat "concat" (2..=MANY) -> String,
    StartsWith "starts-with" (2..=2) -> Boolean,
    Contains "contains" (2..=2) -> Boolean,
    SubstringBefore "substring-before" (2..=2) -> String,
    SubstringAfter "substring-after" (2..=2) -> String,
    Substring "substring" (2..=3) -> String,
    StringLength "string-length" (0..=1) -> Number,
    NormalizeSpace "normalize-space" (0..=1) -> String,
    Translate "translate" (3..=3) -> String,
    Boolean "boolean" (1..=1) -> Boolean,
    Not "not" (1..=1) -> Boolean,
    True "true" (0..=0) -> Boolean,
    False "false" (0..=0) -> Boolean,
    Lang "lang" (1..=1) -> Boolean,
    Number "number" (0..=1) -> Number,
    Sum "sum" (1..=1) -> Number,
    Floor "floor" (1..=1) -> Number,
    Ceiling "ceiling" (1..=1) -> Number,
    Round "round" (1..=1) -> Number,
    // XPath 2.0
    EndsWith "ends-with" (2..=2) -> Boolean,
    LowerCase "lower-case" (1..=1) -> String,
    UpperCase "upper-case" (1..=1) -> String,
    Matches "matches" (2..=3) -> Boolean,
    StringJoin "string-join" (1..=2) -> String,
    // EXSLT, as lxml has it, and parsel
    RegexTest "re:test" (2..=3) -> Boolean,
    RegexReplace "re:replace" (4..=4) -> String,
    Difference "set:difference" (2..=2) -> Nodes,
    Intersection "set:intersection" (2..=2) -> Nodes,
    HasClass "has-class" (1..=MANY) -> Boolean,
}

impl Function {
    /// Whether its arguments must be nodes. Those of the others are converted.
    pub fn takes_nodes(self) -> bool {
        use Function::*;
        matches!(self, Count | Sum | LocalName | NamespaceUri | Name | Difference | Intersection)
    }

    /// Such as "2 or 3 arguments".
    pub fn describe_arguments(self) -> String {
        match self.arguments().into_inner() {
            (0, 0) => "no arguments".to_owned(),
            (1, 1) => "1 argument".to_owned(),
            (least, MANY) => format!("{least} or more arguments"),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) => format!("{least} or {most} arguments"),
        }
    }
}
