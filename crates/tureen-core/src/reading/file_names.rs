//! What a file's name says about its language.

use super::UnsupportedLanguage;
use crate::Dialect;
use crate::source::BOM;

/// The endings of names, without their first dot. The first that fits decides.
#[rustfmt::skip]
const DIALECTS: [(Dialect, &[&str]); 13] = [
    (Dialect::Xhtml, &["xhtml", "xht", "svg", "xml"]),
    (Dialect::Django, &["djhtml", "django", "dtl"]),
    (Dialect::Jinja, &["jinja", "jinja2", "j2", "jinja.html", "j2.html", "njk", "nunjucks"]),
    (Dialect::Twig, &["twig", "twig.html"]),
    (Dialect::Liquid, &["liquid", "liquid.html"]),
    (Dialect::Go, &["gohtml", "gotmpl", "go.html", "go.tmpl"]),
    (Dialect::Handlebars, &["hbs", "handlebars", "mustache", "hbs.html"]),
    (Dialect::Erb, &["erb", "rhtml", "ejs"]),
    (Dialect::Blade, &["blade.php"]),
    (Dialect::Php, &["php", "phtml", "ctp"]),
    (Dialect::Angular, &["component.html", "ng.html"]),
    (Dialect::Vue, &["vue"]),
    (Dialect::Svelte, &["svelte"]),
];

/// Several languages use these, so the content has to tell which.
const SHARED: [&str; 2] = ["tmpl", "html.tpl"];

#[rustfmt::skip]
const UNSUPPORTED: [(&str, &[&str]); 20] = [
    ("Razor", &["cshtml", "vbhtml", "razor"]),
    ("JSX", &["jsx", "tsx"]),
    ("MDX", &["mdx"]),
    ("Astro", &["astro"]),
    ("Pug", &["pug", "jade"]),
    ("Haml", &["haml"]),
    ("Slim", &["slim"]),
    ("Marko", &["marko"]),
    ("JSP", &["jsp", "jspf", "jspx", "gsp"]),
    ("ASP.NET Web Forms", &["aspx", "ascx"]),
    ("ColdFusion", &["cfm", "cfml"]),
    ("FreeMarker", &["ftl", "ftlh"]),
    ("Velocity", &["vm", "vtl"]),
    ("Smarty", &["smarty"]),
    ("Latte", &["latte"]),
    ("Mako", &["mako", "mak"]),
    ("HEEx", &["heex"]),
    ("Twirl", &["scala.html"]),
    ("templ", &["templ"]),
    ("Glimmer", &["gjs", "gts"]),
];

/// What a template such as `list.js.erb` makes, where that is no HTML.
#[rustfmt::skip]
const OTHER_OUTPUTS: [(&str, &[&str]); 7] = [
    ("templated JavaScript", &["js", "mjs", "ts", "coffee"]),
    ("templated CSS", &["css", "scss", "sass", "less"]),
    ("templated text", &["txt", "text", "plain", "rst", "tex"]),
    ("templated Markdown", &["md", "markdown"]),
    ("templated XML", &["xml", "rss", "atom", "rdf", "opml"]),
    ("templated data", &["json", "yml", "yaml", "toml", "csv", "ics", "ini", "conf", "cfg", "env"]),
    ("templated code", &["py", "rb", "sh", "sql", "php"]),
];

#[rustfmt::skip]
const BINARY: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "ico", "pdf", "zip", "wasm", "mp3", "mp4", "webm",
    "woff", "woff2", "ttf", "otf", "eot",
];

/// A name or path in lower case, without `.gz` or `.zst`.
struct FileName(String);

impl FileName {
    fn new(name: &str) -> FileName {
        let mut name = name.to_ascii_lowercase();
        name.truncate(
            name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(&name).len(),
        );
        FileName(name)
    }

    /// What stands before the first of the endings that the name has.
    fn stem(&self, endings: &[&str]) -> Option<&str> {
        endings.iter().find_map(|ending| self.0.strip_suffix(ending)?.strip_suffix('.'))
    }

    fn dialect(&self) -> Option<(Dialect, &str)> {
        DIALECTS.iter().find_map(|&(dialect, endings)| Some((dialect, self.stem(endings)?)))
    }

    fn unsupported(&self) -> Option<&'static str> {
        if let Some((name, _)) = UNSUPPORTED.iter().find(|it| self.stem(it.1).is_some()) {
            return Some(name);
        }
        let stem = match self.dialect() {
            // In these, a dot before the ending is only a part of the name: `class.json.php`.
            Some((Dialect::Xhtml | Dialect::Php | Dialect::Blade, _)) => return None,
            Some((dialect, _)) if dialect.has_components() => return None,
            Some((_, stem)) => stem,
            None => self.stem(&SHARED)?,
        };
        let (_, output) = stem.rsplit_once('.')?;
        OTHER_OUTPUTS.iter().find(|it| it.1.contains(&output)).map(|it| it.0)
    }
}

impl Dialect {
    /// The dialect that a file's name or path calls for, compressed or not. A name such as
    /// `page.html` calls for none, as templates and XHTML have it too.
    ///
    /// ```
    /// use tureen::Dialect;
    ///
    /// assert_eq!(Dialect::of_file_name("book/Chapter.XHTML.gz"), Some(Dialect::Xhtml));
    /// assert_eq!(Dialect::of_file_name("menu.blade.php"), Some(Dialect::Blade));
    /// assert_eq!(Dialect::of_file_name("index.html"), None);
    /// ```
    pub fn of_file_name(name: &str) -> Option<Dialect> {
        FileName::new(name).dialect().map(|(dialect, _)| dialect)
    }

    /// Whether this is a usual name for a template or a component that makes HTML, in a language
    /// that is supported. `page.html` is not, though its content may show a dialect.
    ///
    /// ```
    /// use tureen::Dialect;
    ///
    /// assert!(["a.html.erb", "a.vue", "a.tmpl"].into_iter().all(Dialect::is_template_name));
    /// assert!(!["a.js.erb", "a.cshtml", "a.html"].into_iter().any(Dialect::is_template_name));
    /// ```
    #[doc(hidden)]
    pub fn is_template_name(name: &str) -> bool {
        let name = FileName::new(name);
        let is_template = name.dialect().is_some_and(|(dialect, _)| dialect.is_template());
        (is_template || name.stem(&SHARED).is_some()) && name.unsupported().is_none()
    }
}

impl UnsupportedLanguage {
    /// The language that a file's name or path shows, if it is one that is not supported. That
    /// includes a template of something other than HTML.
    ///
    /// ```
    /// use tureen::UnsupportedLanguage;
    ///
    /// let name = |file| UnsupportedLanguage::of_file_name(file).map(|it| it.name());
    /// assert_eq!(name("Menu.cshtml"), Some("Razor"));
    /// assert_eq!(name("create.js.erb"), Some("templated JavaScript"));
    /// assert_eq!(name("show.html.erb"), None);
    /// ```
    pub fn of_file_name(name: &str) -> Option<UnsupportedLanguage> {
        FileName::new(name).unsupported().map(UnsupportedLanguage::new)
    }

    /// What a file holds instead of markup, as one of those that `site/*` names may. A page that
    /// was saved under such a name is told by its start.
    #[doc(hidden)]
    pub fn of_other_file(name: &str, source: &str) -> Option<UnsupportedLanguage> {
        let name = FileName::new(name);
        let other = OTHER_OUTPUTS.iter().find(|it| name.stem(it.1).is_some());
        let content = match other {
            Some((templated, _)) => templated.trim_start_matches("templated "),
            None => name.stem(BINARY).map(|_| "binary data")?,
        };
        let start = source.trim_start_matches(BOM).trim_ascii_start();
        let opens = |it: &str| start.get(..it.len()).is_some_and(|at| at.eq_ignore_ascii_case(it));
        let is_markup = match content {
            // These have readings of their own.
            _ if name.dialect().is_some() || name.stem(&["css"]).is_some() => true,
            "Markdown" => opens("<!doctype") || opens("<html"),
            _ => opens("<"),
        };
        (!is_markup).then(|| UnsupportedLanguage::new(content))
    }
}
