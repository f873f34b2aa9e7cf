//! The top-level help, which groups the commands by job, and the tip for a command that we lack.

use std::ffi::OsString;

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::Arguments;

/// Each heading, after the command that it stands above. The commands keep the order of
/// [`Command`](crate::commands::Command), so a new one needs no entry here.
const HEADINGS: [(&str, &str); 6] = [
    ("select", "Get data out of pages"),
    ("edit", "Change pages"),
    ("check", "Check pages and their links"),
    ("extract", "Find and judge addresses"),
    ("tree", "See how a page is parsed"),
    ("init", "Set up"),
];

/// What other tools call a job, and our command for it. Clap only suggests names that look alike.
const OTHER_NAMES: [(&str, &str); 4] =
    [("format", "fmt"), ("lint", "check"), ("validate", "check"), ("minify", "scrub --minify")];

/// Improves what clap has to say about these arguments. A run that needs no help pays nothing.
pub fn improve(mut usage: clap::Error, arguments: &[OsString]) -> clap::Error {
    if let ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =
        usage.kind()
    {
        let grouped = Arguments::command().help_template(template());
        return grouped.try_get_matches_from(arguments).err().unwrap_or(usage);
    }
    if let Some(ContextValue::String(given)) = usage.get(ContextKind::InvalidSubcommand)
        && let Some(&(_, ours)) = OTHER_NAMES.iter().find(|(other, _)| other == given)
    {
        usage.insert(ContextKind::SuggestedSubcommand, ContextValue::String(ours.to_owned()));
    }
    usage
}

/// Clap has one heading for all commands. So it lays out the list, and the headings go in after.
fn template() -> String {
    let mut command = Arguments::command().help_template("{subcommands}");
    command.build();
    let (list, style) = (command.render_help(), *command.get_styles().get_header());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (plain, styled) in list.to_string().lines().zip(list.ansi().to_string().lines()) {
        // The further lines of a description are indented more.
        let name = plain.strip_prefix("  ").and_then(|entry| entry.split(' ').next());
        if let Some((_, heading)) = HEADINGS.iter().find(|(first, _)| name == Some(first)) {
            template += &format!("\n{style}{heading}:{style:#}\n");
        }
        template += &format!("{styled}\n");
    }
    template + &format!("\n{style}Options:{style:#}\n{{options}}{{after-help}}")
}
