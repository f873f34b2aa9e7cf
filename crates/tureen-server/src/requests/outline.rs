//! Symbols, folds and selections.

use gen_lsp_types::{self as lsp, DocumentSymbol, FoldingRangeKind, SelectionRange, SymbolKind};
use tureen::check::assist::{self, FoldKind, Symbol};

use super::{File, Result};

/// Each level of symbols is two of JSON, of which editors read only 128. What is deeper is listed
/// flat on the last level.
const MOST_LEVELS: usize = 48;

pub(super) fn symbols(
    file: File<'_>,
    _: lsp::DocumentSymbolParams,
) -> Result<lsp::DocumentSymbolResponse> {
    let symbols = assist::symbols(file.document);
    Ok(match file.session.client.takes_nested_symbols {
        true => nested(file, symbols).into(),
        false => flat(file, symbols).into(),
    })
}

#[allow(deprecated, reason = "the field `deprecated` is, and has to be named")]
fn nested(file: File<'_>, symbols: Vec<Symbol>) -> Vec<DocumentSymbol> {
    // Going backwards, the children of a symbol are all there by the time that it comes.
    let mut levels = vec![Vec::new(); MOST_LEVELS + 1];
    for symbol in symbols.into_iter().rev() {
        let level = symbol.depth.min(MOST_LEVELS - 1);
        let mut children = std::mem::take(&mut levels[level + 1]);
        children.reverse();
        levels[level].push(DocumentSymbol {
            name: symbol.name,
            detail: symbol.text,
            kind: SymbolKind::Field,
            tags: None,
            deprecated: None,
            range: file.positions.range(symbol.span),
            selection_range: file.positions.range(symbol.name_span),
            children: (!children.is_empty()).then_some(children),
        });
    }
    levels.swap_remove(0).into_iter().rev().collect()
}

#[allow(deprecated, reason = "the field `deprecated` is, and has to be named")]
fn flat(file: File<'_>, symbols: Vec<Symbol>) -> Vec<lsp::SymbolInformation> {
    let mut open_names = Vec::new();
    let information = |symbol: Symbol| {
        open_names.truncate(symbol.depth);
        let container_name = open_names.last().cloned();
        open_names.push(symbol.name.clone());
        let base_symbol_information = lsp::BaseSymbolInformation {
            name: symbol.name,
            kind: SymbolKind::Field,
            tags: None,
            container_name,
        };
        lsp::SymbolInformation {
            deprecated: None,
            location: file.location(symbol.span),
            base_symbol_information,
        }
    };
    symbols.into_iter().map(information).collect()
}

pub(super) fn folds(file: File<'_>, _: lsp::FoldingRangeParams) -> Result<Vec<lsp::FoldingRange>> {
    let range = |fold: assist::Fold| lsp::FoldingRange {
        start_line: fold.first_line as u32 - 1,
        end_line: fold.last_line as u32 - 1,
        kind: match fold.kind {
            FoldKind::Code => None,
            FoldKind::Comment => Some(FoldingRangeKind::Comment),
            FoldKind::Region => Some(FoldingRangeKind::Region),
        },
        ..lsp::FoldingRange::default()
    };
    Ok(assist::folds(file.document).into_iter().map(range).collect())
}

pub(super) fn selections(
    file: File<'_>,
    parameters: lsp::SelectionRangeParams,
) -> Result<Vec<SelectionRange>> {
    let cursors: Vec<_> = parameters.positions.iter().map(|&it| file.text.offset(it)).collect();
    let chain = |spans: Vec<std::ops::Range<usize>>| {
        let inside = |parent: Option<SelectionRange>, span| {
            Some(SelectionRange { range: file.positions.range(span), parent: parent.map(Box::new) })
        };
        spans.into_iter().rev().fold(None, inside).unwrap_or_default()
    };
    Ok(assist::selections(file.document, &cursors).into_iter().map(chain).collect())
}
