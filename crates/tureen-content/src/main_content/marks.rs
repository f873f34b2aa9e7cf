//! What the markup says an element is for: by its name, its role, and the words in its class.
//!
//! These are the words of templates and frameworks, which are the same on sites in every
//! language. The words of a page's text are never looked up.

use tureen_core::Node;
use tureen_core::render::ElementName as Name;

use crate::style::declared;
use crate::words::all_written;
pub(super) use crate::words::written;

macro_rules! marks {
    ($($mark:ident $words:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Mark { $($mark),* }

        /// Each mark, with the words that give it.
        pub(super) const MARKS: &[(Mark, &str)] = &[$((Mark::$mark, $words)),*];
    };
}

marks! {
    MainElement ""
    ArticleElement ""
    NavElement ""
    AsideElement ""
    HeaderElement ""
    FooterElement ""
    FormElement ""
    FigureElement ""
    QuoteElement ""
    ListElement ""
    TableElement ""
    ButtonElement ""
    NoscriptElement ""
    Hidden ""
    Unseen "hidden hide invisible sr visually visuallyhidden reader offscreen skip noprint mobile"
    Menu "nav navbar navigation menu menubar submenu megamenu dropdown breadcrumb breadcrumbs \
          pagination pager toolbar topbar navbox filter filters facet facets sort"
    Sidebar "sidebar aside side rail widget widgets complementary secondary"
    Footer "footer foot contentinfo copyright colophon legal disclaimer disclosure"
    Header "header masthead banner hero"
    Comment "comment comments commentlist respond reply replies discussion"
    Share "share sharing sharedaddy social follow like likes print actions"
    Related "related relatedposts recommended recommendations recommend similar popular trending \
             latest recent more next prev previous upsell"
    Advert "ad ads advert advertisement advertising sponsor sponsored promo cta"
    Popup "modal popup dialog overlay cookie cookies consent gdpr drawer tooltip offcanvas"
    Signup "newsletter subscribe subscription signup login register search contact paywall"
    Byline "author byline bio meta metadata date time timestamp published posted updated"
    Tags "tags tagcloud categories topics keywords badge"
    Caption "caption credit credits figure gallery photo image"
    Content "content main"
    Body "article entry post story prose markdown richtext rte wysiwyg body"
    Summary "description excerpt summary intro lead standfirst subtitle dek abstract"
    Product "product products price spec specs specifications features"
    Review "review reviews rating testimonial testimonials"
    Card "card cards teaser tile carousel slider slide swiper"
    Message "message thread topic forum answer question postbody"
    Profile "signature user profile avatar username reactions stats"
    Contents "toc contents"
    Folded "faq faqs accordion tab tabs tabpanel collapse collapsible"
    Notes "footnote footnotes references reference reflist citation sources"
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Marks(u64);

impl Marks {
    pub const fn of(marks: &[Mark]) -> Marks {
        let (mut bits, mut index) = (0, 0);
        while index < marks.len() {
            bits |= 1 << marks[index] as u64;
            index += 1;
        }
        Marks(bits)
    }

    pub fn has(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u64 != 0
    }

    pub fn has_any(self, marks: Marks) -> bool {
        self.0 & marks.0 != 0
    }

    pub fn add(&mut self, marks: Marks) {
        self.0 |= marks.0;
    }

    /// The place of each in [`MARKS`].
    pub fn indexes(self) -> impl Iterator<Item = usize> {
        let not_zero = |bits: u64| (bits != 0).then_some(bits);
        std::iter::successors(not_zero(self.0), move |bits| not_zero(bits & (bits - 1)))
            .map(|bits| bits.trailing_zeros() as usize)
    }

    /// The mark that comes from the element's name or role.
    pub fn of_element(element: Node<'_>, role: Option<&str>) -> Marks {
        let landmark = match (role, element.element_name()) {
            (Some("main"), _) | (_, Name::MAIN) => Some(Mark::MainElement),
            (Some("article"), _) | (_, Name::ARTICLE) => Some(Mark::ArticleElement),
            (Some("navigation"), _) | (_, Name::NAV) => Some(Mark::NavElement),
            (Some("complementary"), _) | (_, Name::ASIDE) => Some(Mark::AsideElement),
            (Some("banner"), _) | (_, Name::HEADER) => Some(Mark::HeaderElement),
            (Some("contentinfo"), _) | (_, Name::FOOTER) => Some(Mark::FooterElement),
            (Some("button"), _) | (_, Name::BUTTON | Name::LABEL) => Some(Mark::ButtonElement),
            (_, Name::FORM) => Some(Mark::FormElement),
            (_, Name::FIGURE) => Some(Mark::FigureElement),
            (_, Name::FIGCAPTION) => Some(Mark::Caption),
            (_, Name::BLOCKQUOTE) => Some(Mark::QuoteElement),
            (_, Name::UL | Name::OL | Name::DL) => Some(Mark::ListElement),
            (_, Name::TABLE) => Some(Mark::TableElement),
            (_, Name::NOSCRIPT) => Some(Mark::NoscriptElement),
            (_, Name::DETAILS) => Some(Mark::Folded),
            (_, Name::DIALOG) => Some(Mark::Popup),
            (_, Name::TIME | Name::ADDRESS) => Some(Mark::Byline),
            _ => None,
        };
        Marks::of(landmark.as_slice())
    }
}

/// Whether its own attributes take the element off the screen.
#[inline]
pub(super) fn is_hidden(element: Node<'_>) -> bool {
    let [hidden, style] = all_written(element, ["hidden", "style"]);
    is_hidden_by(hidden, style)
}

/// [`is_hidden`], given the values of those two attributes.
#[inline]
pub(super) fn is_hidden_by(hidden: Option<&str>, style: Option<&str>) -> bool {
    let display = || declared(style?, "display");
    hidden.is_some() || display().is_some_and(|it| it.eq_ignore_ascii_case("none"))
}
