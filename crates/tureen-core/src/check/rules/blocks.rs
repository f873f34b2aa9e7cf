//! The blocks of a template that are unclosed, stray or crossed, which its engine would refuse.

use super::wording::quote;
use super::{Context, Family, Report};
use crate::check::intent::IntendedTree;
use crate::check::rule::declare_rules;
use crate::reading::template::BlockFault;
use crate::source::Span;

declare_rules! {
    Markup, off by default;
    Error "unclosed-block" as UNCLOSED_BLOCK: "a block of a template is never closed" {
        reason: "The template's engine refuses the file, or takes too much into the block. The \
            rules of blocks are always on in Blade, Vue, Svelte and Angular files.",
        bad: "{#if hot}<p>Leek</p>",
        good: "{#if hot}<p>Leek</p>{/if}",
    }
    Error "stray-block-end" as STRAY_BLOCK_END: "the end of a template's block has no start" {
        reason: "The template's engine refuses the file. Often the start of the block was \
            deleted.",
        bad: "{#if hot}<p>Leek</p>{/if}{/if}",
        good: "{#if hot}<p>Leek</p>{/if}",
    }
    Error "crossed-blocks" as CROSSED_BLOCKS: "two blocks of a template overlap" {
        reason: "The inner block has to end first, or the template's engine refuses the file.",
        bad: "{#if hot}{#each soups as soup}{/if}{/each}",
        good: "{#if hot}{#each soups as soup}{/each}{/if}",
    }
}

pub struct TemplateBlocks<'t>(&'t IntendedTree<'t>);

impl<'t> Family<'t> for TemplateBlocks<'t> {
    fn new(context: Context<'t>) -> Self {
        TemplateBlocks(context.tree)
    }

    fn whole_text(&mut self, report: &mut Report) {
        let show = |piece: Span| format!("`{}`", quote(piece.of(self.0.text())));
        let mut last = None;
        for &fault in &self.0.template_pieces().block_faults {
            // One piece of code can open or close several blocks.
            if last.replace(fault) == Some(fault) {
                continue;
            }
            report.push(match fault {
                BlockFault::Unclosed(opener) => UNCLOSED_BLOCK
                    .at(opener, format!("this {} is never closed", show(opener)))
                    .label("opened here")
                    .help("add the statement that ends the block"),
                BlockFault::Stray(closer) => STRAY_BLOCK_END
                    .at(closer, format!("this {} has no block to close", show(closer)))
                    .help("remove it, or add the statement that opens the block"),
                BlockFault::Crossed { closer, inner } => {
                    let (outer_end, inner_start) = (show(closer), show(inner));
                    let message = format!(
                        "this {outer_end} comes before the {inner_start} inside it is closed"
                    );
                    let draft = CROSSED_BLOCKS.at(closer, message).related(inner, "still open");
                    draft.help("close the inner block first")
                }
            });
        }
    }
}
