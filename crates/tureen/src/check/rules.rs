//! Every code that the checker can give. `docs/checks.md` has an example of each.

use super::Severity;

/// One kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(&'static Facts);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Facts {
    code: &'static str,
    severity: Severity,
    summary: &'static str,
}

impl Rule {
    /// Every rule.
    pub fn all() -> &'static [Rule] {
        ALL
    }

    /// The rule that has this code.
    pub fn from_code(code: &str) -> Option<Rule> {
        ALL.iter().copied().find(|rule| rule.code() == code)
    }

    /// The stable name. Where the HTML Standard names a parse error, it is that name.
    pub fn code(self) -> &'static str {
        self.0.code
    }

    /// The severity of what the rule finds.
    pub fn severity(self) -> Severity {
        self.0.severity
    }

    /// What the rule finds, in one line.
    pub fn summary(self) -> &'static str {
        self.0.summary
    }
}

/// A rule has a constant only if the checker names it. The tokenizer gives the others by code.
macro_rules! rules {
    ($($severity:ident $code:literal $(as $constant:ident)? : $summary:literal)*) => {
        const ALL: &[Rule] = &[$(rules!(@one $severity $code $summary)),*];
        $(rules!(@constant [$($constant)?] $severity $code $summary);)*
    };
    (@one $severity:ident $code:literal $summary:literal) => {
        Rule(&Facts { code: $code, severity: Severity::$severity, summary: $summary })
    };
    (@constant [] $($facts:tt)*) => {};
    (@constant [$constant:ident] $($facts:tt)*) => {
        pub(super) const $constant: Rule = rules!(@one $($facts)*);
    };
}

rules! {
    Error "unclosed-element" as UNCLOSED_ELEMENT: "an element has no end tag"
    Error "stray-end-tag" as STRAY_END_TAG: "an end tag has no start tag"
    Error "misnested-tag" as MISNESTED_TAG: "two elements overlap"
    Error "mismatched-end-tag" as MISMATCHED_END_TAG:
        "an end tag is misspelt, has the wrong name or lacks its slash"
    Error "already-closed" as ALREADY_CLOSED:
        "an end tag comes after something else has closed its element"
    Error "non-void-html-element-start-tag-with-trailing-solidus" as SELF_CLOSING:
        "`/>` does not close an HTML element"
    Error "slash-in-unquoted-value" as SLASH_IN_VALUE:
        "the slash of `/>` has become part of an unquoted value"
    Error "misplaced-in-table" as MISPLACED_IN_TABLE: "a browser moves this out of its table"
    Error "misplaced-element" as MISPLACED_ELEMENT:
        "a browser drops this tag, or closes another element for it"
    Error "content-after-body" as CONTENT_AFTER_BODY: "there is content after the end of the page"
    Error "merge-conflict" as MERGE_CONFLICT: "a merge conflict has not been resolved"

    Error "duplicate-id" as DUPLICATE_ID: "two elements have the same id"
    Warning "obsolete-element" as OBSOLETE_ELEMENT: "HTML no longer has this element"
    Warning "unknown-element" as UNKNOWN_ELEMENT: "HTML has no such element"
    Warning "unknown-rule" as UNKNOWN_RULE: "a comment silences a rule that does not exist"

    Error "invalid-url" as INVALID_URL: "a browser cannot parse this URL"
    Warning "ambiguous-url" as AMBIGUOUS_URL: "parsers disagree on the host of this URL"
    Error "invalid-mailto" as INVALID_MAILTO: "a `mailto:` link names no valid address"

    Error "unclosed-tag" as UNCLOSED_TAG: "a tag lacks its `>`"
    Error "unclosed-quote" as UNCLOSED_QUOTE: "an attribute's value lacks its closing quote"
    Error "curly-quotes" as CURLY_QUOTES: "curly quotes do not quote a value, but become part of it"
    Error "duplicate-attribute" as DUPLICATE_ATTRIBUTE: "a tag has the same attribute twice"
    Error "missing-whitespace-between-attributes" as MISSING_WHITESPACE:
        "there is no space between two attributes"
    Error "missing-attribute-value": "there is no value after this `=`"
    Error "unexpected-character-in-attribute-name": "an attribute's name holds a quote or `<`"
    Error "unexpected-character-in-unquoted-attribute-value": "this value needs quotes"
    Error "unexpected-equals-sign-before-attribute-name": "this `=` has no attribute name before it"
    Error "unexpected-solidus-in-tag": "there is a stray `/` in this tag"
    Error "end-tag-with-attributes": "an end tag cannot have attributes"
    Error "end-tag-with-trailing-solidus": "an end tag cannot end in `/>`"
    Error "missing-end-tag-name": "this end tag has no name"
    Error "invalid-first-character-of-tag-name" as NOT_A_TAG: "this `<` does not start a tag"
    Error "eof-before-tag-name" as EOF_BEFORE_TAG_NAME: "the file ends where a tag starts"
    Error "eof-in-tag" as EOF_IN_TAG: "the file ends inside this tag"

    Error "malformed-comment-end" as MALFORMED_COMMENT_END: "`-- >` and `->` do not end a comment"
    Error "incorrectly-closed-comment": "this comment ends in `--!>`"
    Error "incorrectly-opened-comment": "a comment must start with `<!--`"
    Error "abrupt-closing-of-empty-comment": "this comment ends as soon as it starts"
    Error "nested-comment" as NESTED_COMMENT: "comments do not nest"
    Error "eof-in-comment": "this comment is never closed"
    Error "cdata-in-html-content": "outside SVG and MathML, a CDATA section is read as a comment"
    Error "eof-in-cdata": "this CDATA section is never closed"
    Error "eof-in-script-html-comment-like-text" as SCRIPT_COMMENT:
        "`<!--` and `<script` inside a script hide its end tag"
    Error "invalid-first-character-of-processing-instruction-target":
        "no name follows this `<?`, so it is read as a comment"
    Error "invalid-processing-instruction-target":
        "the name after this `<?` is not valid, so it is read as a comment"
    Error "disallowed-processing-instruction-target":
        "an XML declaration can only stand at the start of a file"
    Error "eof-in-processing-instruction": "the file ends inside this processing instruction"

    Error "missing-semicolon-after-character-reference": "this character reference lacks its `;`"
    Error "unknown-named-character-reference": "there is no character of this name"
    Error "absence-of-digits-in-numeric-character-reference": "no number follows this `&#`"
    Error "null-character-reference": "this reference is to the null character"
    Error "control-character-reference": "this reference is to a control character"
    Error "surrogate-character-reference": "this reference is to half of a surrogate pair"
    Error "noncharacter-character-reference": "this reference is to a noncharacter"
    Error "character-reference-outside-unicode-range": "this number is beyond the end of Unicode"
    Error "unexpected-null-character": "there is a null character here"
    Error "control-character-in-input-stream": "there is a control character here"
    Error "noncharacter-in-input-stream": "there is a Unicode noncharacter here"
    Error "invalid-utf-8" as INVALID_UTF_8: "the file is read as UTF-8, but some bytes are not"

    Warning "missing-doctype" as MISSING_DOCTYPE: "the page has no doctype"
    Warning "non-conforming-doctype" as QUIRKY_DOCTYPE: "this doctype puts browsers in quirks mode"
    Error "unexpected-doctype" as UNEXPECTED_DOCTYPE: "a doctype counts only at the top of the page"
    Error "missing-doctype-name": "this doctype has no name"
    Error "missing-whitespace-before-doctype-name": "there is no space before the doctype's name"
    Error "invalid-character-sequence-after-doctype-name":
        "only PUBLIC or SYSTEM can follow the doctype's name"
    Error "missing-whitespace-after-doctype-public-keyword": "there is no space after PUBLIC"
    Error "missing-whitespace-after-doctype-system-keyword": "there is no space after SYSTEM"
    Error "missing-doctype-public-identifier": "no identifier follows PUBLIC"
    Error "missing-doctype-system-identifier": "no identifier follows SYSTEM"
    Error "missing-quote-before-doctype-public-identifier":
        "the doctype's public identifier lacks its opening quote"
    Error "missing-quote-before-doctype-system-identifier":
        "the doctype's system identifier lacks its opening quote"
    Error "abrupt-doctype-public-identifier":
        "the doctype's public identifier lacks its closing quote"
    Error "abrupt-doctype-system-identifier":
        "the doctype's system identifier lacks its closing quote"
    Error "missing-whitespace-between-doctype-public-and-system-identifiers":
        "there is no space between the doctype's identifiers"
    Error "unexpected-character-after-doctype-system-identifier":
        "there is more after the doctype's system identifier"
    Error "eof-in-doctype": "the file ends inside this doctype"
}
