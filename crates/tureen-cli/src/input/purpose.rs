//! What a command does with its inputs, and all that follows from that.

use tureen::Document;
use tureen::project::Finder;
use tureen_archive::Kind;

use crate::pipeline::IfOutputFails;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Read,
    ReadWithText,
    /// The same, and it reads who each mail is from and to.
    ReadWithHeaders,
    /// It only reads, and the library chooses the tree, as it does for a rewrite.
    Check,
    /// It follows the links between the files of a site.
    CheckLinks,
    /// It prints each file with its changes.
    PrintChanged,
    /// It tells what [`Purpose::Write`] would do.
    Compare,
    Write,
    /// It writes each file, changed or not, into another folder.
    WriteCopies,
}

impl Purpose {
    pub fn only_reads(self) -> bool {
        matches!(self, Purpose::Read | Purpose::ReadWithText | Purpose::ReadWithHeaders)
    }

    /// Whether it takes archives and compressed files.
    pub fn takes_packed(self) -> bool {
        self.only_reads() || self == Purpose::Check
    }

    /// Whether it would go wrong on a language that is not supported.
    pub fn needs_language(self) -> bool {
        !self.only_reads() && self != Purpose::CheckLinks
    }

    pub fn finder(self) -> Finder {
        Finder::new()
            .text(self.kinds().contains(&Kind::Text))
            .packed(self.takes_packed())
            .once(matches!(self, Purpose::Compare | Purpose::Write))
            .links_out(self != Purpose::Write)
    }

    /// The records that it takes from an archive.
    pub fn kinds(self) -> &'static [Kind] {
        match self {
            Purpose::ReadWithText => &[Kind::Html, Kind::PageText, Kind::Text],
            Purpose::ReadWithHeaders => {
                &[Kind::Html, Kind::PageText, Kind::Text, Kind::Correspondents]
            }
            _ => &[Kind::Html, Kind::PageText],
        }
    }

    /// The document that the command is given.
    pub fn prepare(self, parsed: Document) -> Document {
        if self.only_reads() { parsed.for_reading() } else { parsed }
    }

    pub fn if_output_fails(self) -> IfOutputFails {
        match self {
            _ if self.only_reads() => IfOutputFails::Stop,
            Purpose::Write | Purpose::WriteCopies => IfOutputFails::Finish,
            _ => IfOutputFails::StopAtAnswer,
        }
    }
}
