//! A lexer for each language, which ends a piece where the engine's own lexer ends it.

mod angular;
mod blade;
mod component;
mod django;
mod erb;
mod go;
mod handlebars;
mod jinja;
mod liquid;
pub(super) mod php;
mod ruby;
mod svelte;
mod tags;
mod twig;
mod vue;

use super::lexer::Lexer;
use crate::Dialect;

/// Reads the text from `start` on.
pub(super) fn read(dialect: Dialect, lexer: &mut Lexer<'_>, start: usize) {
    match dialect {
        Dialect::Html | Dialect::Xhtml => {}
        Dialect::Django => tags::read::<django::Django>(lexer, start),
        Dialect::Jinja => tags::read::<jinja::Jinja>(lexer, start),
        Dialect::Twig => tags::read::<twig::Twig>(lexer, start),
        Dialect::Liquid => tags::read::<liquid::Liquid>(lexer, start),
        Dialect::Go => go::read(lexer, start),
        Dialect::Handlebars => handlebars::read(lexer, start),
        Dialect::Erb => erb::read(lexer, start),
        Dialect::Php => lexer.read_each(start, &["<?"], php::read_piece),
        Dialect::Blade => blade::read(lexer, start),
        Dialect::Angular => component::read::<angular::Angular>(lexer, start),
        Dialect::Vue => component::read::<vue::Vue>(lexer, start),
        Dialect::Svelte => component::read::<svelte::Svelte>(lexer, start),
    }
}

#[cfg(test)]
mod tests;
