//! The "in body" insertion mode, and its start tags.
//!
//! A name that gains a rule here must also have `Traits::OWN_START_RULE`, or the fast path will
//! never let it through.

use super::Mode;
use crate::spec::{Name, Namespace, Traits};
use crate::tokenizer::{Content, Run, Tag};
use crate::tree_builder::open_elements::{OpenElements, Scope};
use crate::tree_builder::{Builder, QuirksMode, Step, Token, code};

impl Builder<'_> {
    #[inline]
    pub(super) fn in_body(&mut self, token: Token) -> Step {
        match token {
            Token::Text(run) => self.text_in_body(run),
            Token::Comment(kind, span) => return self.insert_comment(kind, span, None),
            Token::Doctype(_) => self.unexpected(token),
            Token::Start(tag) => return self.start_tag_in_body(tag),
            Token::End(name) => return self.end_tag_in_body(name),
            Token::Eof if !self.template_modes.is_empty() => return self.in_template(token),
            Token::Eof => self.report_all_unclosed(true),
        }
        Step::Done
    }

    pub(super) fn text_in_body(&mut self, run: Run) {
        if !run.is_void(self.text) {
            self.reconstruct_formatting();
            self.insert_text(run);
            self.frameset_ok = self.frameset_ok && run.is_blank(self.text);
        }
    }

    fn start_tag_in_body(&mut self, tag: Tag) -> Step {
        let traits = tag.name.traits();
        match tag.name {
            Name::HTML => self.start_html(tag),
            _ if traits.has(Traits::HEAD_CONTENT) => return self.head_content(tag),
            Name::BODY => self.start_body(tag),
            Name::FRAMESET => self.start_frameset(tag),
            _ if traits.has(Traits::GROUPING) => self.start_block(tag),
            _ if traits.has(Traits::HEADING) => self.start_heading(tag),
            Name::PRE | Name::LISTING => {
                self.start_block(tag);
                (self.skip_newline, self.frameset_ok) = (true, false);
            }
            Name::FORM => self.start_form(tag),
            Name::LI => self.start_item(tag, &[Name::LI]),
            Name::DD | Name::DT => self.start_item(tag, &[Name::DD, Name::DT]),
            Name::PLAINTEXT => {
                self.start_block(tag);
                self.content = Content::Plaintext;
            }
            Name::BUTTON => self.start_button(tag),
            _ if traits.has(Traits::FORMATTING) => self.start_formatting(tag),
            Name::APPLET | Name::MARQUEE | Name::OBJECT => {
                self.start_ordinary(tag);
                self.formatting.push_marker();
                self.frameset_ok = false;
            }
            Name::TABLE => self.start_table(tag),
            Name::AREA | Name::BR | Name::EMBED | Name::IMG | Name::KEYGEN | Name::WBR => {
                self.start_void(tag);
            }
            Name::INPUT => self.start_input(tag),
            Name::PARAM | Name::SOURCE | Name::TRACK => _ = self.insert_void(tag),
            Name::HR => self.start_hr(tag),
            Name::IMAGE => {
                self.unexpected(Token::Start(tag));
                self.start_void(Tag { name: Name::IMG, ..tag });
            }
            Name::TEXTAREA | Name::XMP | Name::IFRAME => self.start_visible_text_element(tag),
            Name::NOEMBED => self.insert_text_element(tag),
            Name::NOSCRIPT if self.scripting => self.insert_text_element(tag),
            Name::SELECT => self.start_select(tag),
            Name::OPTION | Name::OPTGROUP => self.start_option_or_group(tag),
            Name::RB | Name::RTC => self.start_ruby_part(tag, Name::NONE),
            Name::RP | Name::RT => self.start_ruby_part(tag, Name::RTC),
            Name::MATH => self.start_foreign(tag, Namespace::MathMl),
            Name::SVG => self.start_foreign(tag, Namespace::Svg),
            Name::FRAME | Name::HEAD => self.unexpected(Token::Start(tag)),
            _ if traits.has(Traits::TABLE_PART) => self.unexpected(Token::Start(tag)),
            Name::SELECTEDCONTENT => {
                self.reconstruct_formatting();
                self.insert_selected_content(tag);
            }
            _ => self.start_ordinary(tag),
        }
        Step::Done
    }

    fn start_ordinary(&mut self, tag: Tag) {
        self.reconstruct_formatting();
        self.insert_element(tag);
    }

    fn start_block(&mut self, tag: Tag) {
        self.close_p_in_button_scope();
        self.insert_element(tag);
    }

    pub(super) fn start_void(&mut self, tag: Tag) -> u32 {
        self.reconstruct_formatting();
        self.frameset_ok = false;
        self.insert_void(tag)
    }

    fn start_html(&mut self, tag: Tag) {
        self.unexpected(Token::Start(tag));
        if !self.open.has(Name::TEMPLATE) {
            self.merge_attributes(OpenElements::ROOT, tag);
        }
    }

    /// The position of the second element on the stack, if it is a `body`.
    fn body(&self) -> Option<u32> {
        self.open.next_above(OpenElements::ROOT).filter(|&it| self.open[it].name == Name::BODY)
    }

    fn start_body(&mut self, tag: Tag) {
        self.unexpected(Token::Start(tag));
        if let Some(body) = self.body().filter(|_| !self.open.has(Name::TEMPLATE)) {
            self.frameset_ok = false;
            self.merge_attributes(body, tag);
        }
    }

    fn start_frameset(&mut self, tag: Tag) {
        self.unexpected(Token::Start(tag));
        if let Some(body) = self.body().filter(|_| self.frameset_ok) {
            self.tree.detach(self.open[body].node);
            self.pop_through(body);
            self.insert_element(tag);
            self.mode = Mode::InFrameset;
        }
    }

    fn start_heading(&mut self, tag: Tag) {
        self.close_p_in_button_scope();
        if self.open.current().is(Traits::HEADING) {
            self.report_unclosed(*self.open.current());
            self.pop();
        }
        self.insert_element(tag);
    }

    fn start_form(&mut self, tag: Tag) {
        if self.is_parsing_template_contents() {
            self.start_block(tag);
        } else if self.form.is_some() {
            self.unexpected(Token::Start(tag));
        } else {
            self.start_block(tag);
            self.form = Some(self.open.current().node);
        }
    }

    /// `li`, `dd` and `dt`, which close an earlier one of `siblings`.
    fn start_item(&mut self, tag: Tag, siblings: &[Name]) {
        self.frameset_ok = false;
        let item = siblings.iter().map(|&name| self.open.find(name)).max().unwrap_or(0);
        if item != 0 && self.open.find_above(item, Traits::BOUNDS_ITEMS).is_none() {
            self.close_element(item);
        }
        self.start_block(tag);
    }

    fn start_button(&mut self, tag: Tag) {
        if let Some(button) = self.open.in_scope(Name::BUTTON, Scope::Default) {
            self.report_unclosed(self.open[button]);
            self.pop_through(button);
        }
        self.start_ordinary(tag);
        self.frameset_ok = false;
    }

    fn start_formatting(&mut self, tag: Tag) {
        if tag.name == Name::A {
            self.close_earlier_link();
        }
        self.reconstruct_formatting();
        if tag.name == Name::NOBR && self.open.in_scope(Name::NOBR, Scope::Default).is_some() {
            self.unexpected(Token::Start(tag));
            self.adoption_agency(Name::NOBR);
            self.reconstruct_formatting();
        }
        self.insert_formatting_element(tag);
    }

    fn close_earlier_link(&mut self) {
        let Some(item) = self.formatting.last_named(Name::A) else { return };
        let link = self.formatting[item];
        self.errors.push((code::UNCLOSED_ELEMENT, self.tree[link.node].open));
        self.adoption_agency(Name::A);
        if self.formatting[item].node == link.node {
            self.formatting.remove(item);
        }
        if self.open.holds(link.position, link.node) {
            self.remove_from_stack(link.position);
        }
    }

    fn start_table(&mut self, tag: Tag) {
        if self.quirks_mode != QuirksMode::Quirks {
            self.close_p_in_button_scope();
        }
        self.insert_element(tag);
        self.frameset_ok = false;
        self.mode = Mode::InTable;
    }

    fn start_input(&mut self, tag: Tag) {
        if self.context_is(Name::SELECT) {
            return self.unexpected(Token::Start(tag));
        }
        if let Some(select) = self.open.in_scope(Name::SELECT, Scope::Default) {
            self.unexpected(Token::Start(tag));
            self.pop_through(select);
        }
        self.reconstruct_formatting();
        self.insert_void(tag);
        self.frameset_ok = self.frameset_ok && self.attribute_is(tag, "type", &["hidden"]);
    }

    fn start_hr(&mut self, tag: Tag) {
        self.close_p_in_button_scope();
        if self.open.in_scope(Name::SELECT, Scope::Default).is_some() {
            self.close_options(tag, Name::NONE);
        }
        self.insert_void(tag);
        self.frameset_ok = false;
    }

    fn start_visible_text_element(&mut self, tag: Tag) {
        if tag.name == Name::XMP {
            self.close_p_in_button_scope();
            self.reconstruct_formatting();
        }
        self.skip_newline = tag.name == Name::TEXTAREA;
        self.frameset_ok = false;
        self.insert_text_element(tag);
    }

    fn start_select(&mut self, tag: Tag) {
        if self.context_is(Name::SELECT) {
            self.unexpected(Token::Start(tag));
        } else if let Some(select) = self.open.in_scope(Name::SELECT, Scope::Default) {
            self.unexpected(Token::Start(tag));
            self.pop_through(select);
        } else {
            self.reconstruct_formatting();
            self.insert_select(tag);
            self.frameset_ok = false;
        }
    }

    fn start_option_or_group(&mut self, tag: Tag) {
        let is_option = tag.name == Name::OPTION;
        if self.open.in_scope(Name::SELECT, Scope::Default).is_some() {
            self.close_options(tag, if is_option { Name::OPTGROUP } else { Name::NONE });
        } else if self.current_is(Name::OPTION) {
            self.pop();
        }
        self.reconstruct_formatting();
        if is_option { self.insert_option(tag) } else { _ = self.insert_element(tag) }
    }

    /// Inside a `select`: generates implied end tags, after which no option or group may be left.
    fn close_options(&mut self, tag: Tag, except: Name) {
        self.generate_implied_end_tags_except(except);
        let is_left = |name| name != except && self.open.in_scope(name, Scope::Default).is_some();
        if is_left(Name::OPTION) || is_left(Name::OPTGROUP) {
            self.unexpected(Token::Start(tag));
        }
    }

    fn start_ruby_part(&mut self, tag: Tag, other_parent: Name) {
        if self.open.in_scope(Name::RUBY, Scope::Default).is_some() {
            self.generate_implied_end_tags_except(other_parent);
        }
        if !self.current_is(Name::RUBY) && !self.current_is(other_parent) {
            self.unexpected(Token::Start(tag));
        }
        self.insert_element(tag);
    }

    fn start_foreign(&mut self, tag: Tag, namespace: Namespace) {
        self.reconstruct_formatting();
        self.insert_foreign(tag, namespace);
    }
}
