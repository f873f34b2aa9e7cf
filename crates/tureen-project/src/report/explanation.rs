//! A rule's explanation, for `--explain` and for SARIF's help.

use tureen_core::check::Rule;

/// Prose is wrapped at this many characters.
const WIDTH: usize = 80;

/// What a rule finds and why that matters, with a bad and a good example, as plain text.
#[doc(hidden)]
pub fn explanation(rule: Rule) -> String {
    let (code, group) = (rule.code(), rule.group());
    let title = format!("{}[{code}]: {}", rule.severity(), rule.summary());
    let mut facts = format!("It is in the group `{group}`, and is ");
    facts += &match rule.is_default() {
        true => "on by default.".to_owned(),
        false => format!("off until `--enable` or tureen.toml names it, `{group}` or `all`."),
    };
    for (label, list) in [("WCAG success criteria", rule.wcag()), ("ACT rules", rule.act())] {
        if !list.is_empty() {
            facts += &format!(" {label}: {}.", list.join(", "));
        }
    }
    if rule.bad_example().contains('‹') {
        facts += " In the example, a number in ‹› stands for that byte.";
    }
    let indented = |text: &str| String::from_iter(text.lines().map(|it| format!("    {it}\n")));
    let (bad, good) = (indented(rule.bad_example()), indented(rule.good_example()));
    let (reason, facts) = (wrapped(rule.reason()), wrapped(&facts));
    format!(
        "{title}\n\n{reason}\n\nBad:\n\n{bad}\nGood:\n\n{good}\n{facts}\n\n\
        To accept one place, put this before the element:\n\n    <!-- tureen-ignore {code} -->\n"
    )
}

fn wrapped(prose: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in prose.split_ascii_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
