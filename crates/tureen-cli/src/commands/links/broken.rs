//! `tureen links --broken`

use std::cell::LazyCell;
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use tureen::address::Url;
use tureen::{Link, NodeId, Parser};
use tureen_archive::Format;

use super::anchors::{self, Anchors};
use super::site::{self, Fault, Files};
use crate::commands::addresses::Addresses;
use crate::input::{Inputs, Page};
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// The address of a site that was given none. No real link can have this host.
const NOWHERE: &str = "https://site.invalid/";

pub fn run(inputs: &Inputs, parser: &Parser, addresses: &Addresses) -> Result<u8> {
    let is_archive = |path: &&std::path::PathBuf| {
        path.is_file() && Format::of_path(path).is_some_and(|format| format != Format::Page)
    };
    if let Some(archive) = inputs.paths().iter().find(is_archive) {
        let name = archive.display();
        return Err(Failure::new(format!("{name}: --broken checks a folder, not an archive")));
    }
    let base =
        addresses.base.clone().map_or_else(|| Url::parse(NOWHERE), Ok).map_err(Failure::new)?;
    let (files, is_only_page) = (Files::new(parser), !inputs.may_be_several());
    let totals = inputs.each_file(parser, |page, out| {
        let no_site = || Failure::new("--broken needs a site: name its folder, or add --root");
        let place = addresses.place(page)?.ok_or_else(no_site)?;
        let (site, address) = place.addresses(&base, is_only_page);
        let check = Check { files: &files, root: place.root, site, address, page };
        check.each_fault(out, |link, url, fault, out| {
            let is_made_up = addresses.base.is_none();
            let shown = if is_made_up { link.value() } else { url.as_str() };
            print(page, link, shown, fault, inputs.json, out)
        })
    })?;
    Ok(totals.status(totals.found == 0))
}

struct Check<'c> {
    files: &'c Files<'c>,
    root: &'c Path,
    site: Url,
    address: Url,
    page: &'c Page<'c>,
}

impl Check<'_> {
    /// Tells whether there were any.
    fn each_fault(
        &self,
        out: &mut Output<'_>,
        report: impl Fn(&Link<'_>, &Url, Fault, &mut Output<'_>) -> io::Result<()>,
    ) -> Result<bool> {
        let document = &self.page.document;
        let own_anchors = LazyCell::new(|| Anchors::of(document));
        let outside_templates: LazyCell<HashSet<NodeId>, _> =
            LazyCell::new(|| document.root().descendants().map(|node| node.id()).collect());
        let mut has_faults = false;
        for link in document.links_at(&self.address).filter(is_fetched_as_written) {
            let Ok(url) = link.parse_url() else { continue };
            let Some(path) = site::path_in(&self.site, &url) else { continue };
            let name = url.fragment().and_then(anchors::name_in);
            let fault = if url.path() == self.address.path() {
                // What a template refers to may exist only once a script has used it.
                let is_missing = name.is_some_and(|name| !own_anchors.has(name))
                    && outside_templates.contains(&link.element().id());
                is_missing.then_some(Fault::MissingFragment)
            } else {
                self.fault_at(path, name)
                    .or_else(|failure| out.report(self.page.name(), Err(failure)).map(|_| None))?
            };
            if let Some(fault) = fault {
                has_faults = true;
                report(&link, &url, fault, out)?;
            }
        }
        Ok(has_faults)
    }

    fn fault_at(&self, path: &str, name: Option<&str>) -> Result<Option<Fault>> {
        let file = match self.files.served(self.root, path) {
            Ok(file) => file,
            Err(fault) => return Ok(Some(fault)),
        };
        let Some(name) = name.filter(|name| names_element(&file, name)) else { return Ok(None) };
        let unreadable =
            |cause| Failure::new(format!("cannot look for #{name} in /{path}: {cause}"));
        let anchors = self.files.anchors(&file).map_err(unreadable)?;
        Ok((!anchors.has(name)).then_some(Fault::MissingFragment))
    }
}

/// A base is only the start of other URLs, and a template's URL is not known until it is rendered.
fn is_fetched_as_written(link: &Link<'_>) -> bool {
    let is_template = ["{{", "{%", "<%", "<?"].iter().any(|opener| link.raw().contains(opener));
    link.element().name() != "base" && !is_template
}

/// Other formats have fragments of their own, such as `#page=2`, and SVG has `#svgView(…)` too.
fn names_element(file: &Path, name: &str) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["html", "htm", "xhtml"].iter().any(|page| extension.eq_ignore_ascii_case(page))
        || extension.eq_ignore_ascii_case("svg") && !name.contains(['(', '='])
}

fn print(
    page: &Page<'_>,
    link: &Link<'_>,
    url: &str,
    fault: Fault,
    json: bool,
    out: &mut Output<'_>,
) -> io::Result<()> {
    let (code, words) = fault.describe();
    if json {
        let mut row = super::row(page, link, url, out)?;
        row.text("reason", code)?;
        return row.end_line();
    }
    let at = page.document.position(link.span().start);
    write!(out, "{}:{}:{}: ", page.name(), at.line(), at.column())?;
    super::print_url(url, out)?;
    writeln!(out, " ({words})")
}
