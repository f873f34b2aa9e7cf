//! Email rules, URL readings and the allowlist.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use tureen::address::{self, Rule};

use crate::errors::{bad_option, guarded, raise};
use crate::input::{lossy, strings};
use crate::offsets::count_characters;
use crate::pickle::{self, Reduced, State};
use crate::value::{describe, value};

fn refusal(py: Python<'_>, message: impl Display, reason: &str, offset: Option<usize>) -> PyErr {
    raise(py, "AddressError", message, |exception| {
        exception.setattr("reason", reason)?;
        exception.setattr("offset", offset)
    })
}

pub fn base_url(base: Option<&str>) -> PyResult<Option<address::Url>> {
    let parse =
        |base| address::Url::parse(base).map_err(|why| bad_option(format!("base {base:?}: {why}")));
    base.map(parse).transpose()
}

value! {
    /// An email address that has passed a rule. `str()` gives its normal form.
    struct Address {
        /// What stands before the `@`, with its quotes if it has any.
        local_part: String,
        /// What stands after the `@`, in lower case.
        domain: String,
    }

    fn __str__(&self) -> String {
        format!("{}@{}", self.local_part, self.domain)
    }
}

/// Check the whole of `text` as an email address. Raises `AddressError`, which says why.
///
/// rule: `html` (what a form accepts), `rfc5322` (a message header), `rfc5321` (SMTP) or
/// `rfc6531` (SMTP with UTF-8).
#[pyfunction]
#[pyo3(signature = (text, /, *, rule="html"))]
pub fn parse_email(text: &Bound<'_, PyString>, rule: &str) -> PyResult<Address> {
    let (py, rule) = (text.py(), rule.parse::<Rule>().map_err(bad_option)?);
    let Ok(valid) = text.to_str() else {
        return Err(refusal(py, "it holds a lone surrogate", "invalid-address", None));
    };
    match guarded(py, || address::Address::parse(valid, rule))? {
        Ok(it) => Ok(Address { local_part: it.local_part().into(), domain: it.domain().into() }),
        Err(error) => {
            let offset = count_characters(&valid.as_bytes()[..error.offset()]);
            Err(refusal(py, &error, error.code(), Some(offset)))
        }
    }
}

/// Whether `parse_email` would accept `text`.
#[pyfunction]
#[pyo3(signature = (text, /, *, rule="html"))]
pub fn is_email(text: &Bound<'_, PyString>, rule: &str) -> PyResult<bool> {
    let rule = rule.parse::<Rule>().map_err(bad_option)?;
    let valid = text.to_str().ok();
    guarded(text.py(), || valid.is_some_and(|it| address::Address::parse(it, rule).is_ok()))
}

value! {
    /// The five parts that RFC 3986, Appendix B, finds in any string.
    struct Rfc3986 {
        scheme: Option<String>,
        authority: Option<String>,
        path: String,
        query: Option<String>,
        fragment: Option<String>,
    }
}

value! {
    /// A URL as a browser reads it.
    struct Url {
        /// The whole of it, rebuilt from its parts.
        url: String,
        scheme: String,
        username: String,
        host: Option<String>,
        /// `None` for the scheme's default.
        port: Option<u16>,
        path: String,
        query: Option<String>,
        fragment: Option<String>,
    }
}

value! {
    /// A URL as Python 3.11's `urlsplit` reads it.
    struct Urlsplit {
        scheme: String,
        username: Option<String>,
        host: Option<String>,
        /// `None` also for one that is not valid.
        port: Option<u16>,
        path: String,
        query: String,
        fragment: String,
    }
}

value! {
    /// One string as RFC 3986, a browser and Python read it. Made by `inspect_url`.
    struct Readings {
        /// The string.
        input: String,
        /// Whether a browser and Python both parse it, and name the same host or none.
        agree: bool,
        /// The split of RFC 3986, which never fails.
        rfc3986: Rfc3986,
        /// A browser's reading, or `None` if it fails.
        whatwg: Option<Url>,
        /// Python's reading, or `None` if it fails.
        urlsplit: Option<Urlsplit>,
        /// The parts in which the readings differ, harmlessly or not.
        differences: Vec<Difference>,
    }
}

value! {
    /// One part of a URL that the parsers read differently.
    struct Difference {
        /// Its stable name, such as `host`.
        part: String,
        /// The cause, as a sentence.
        why: String,
    }
}

impl Readings {
    fn new(input: &str, readings: &address::Readings<'_>) -> Readings {
        let (rfc, owned) = (readings.rfc3986(), |part: Option<&str>| part.map(str::to_owned));
        Readings {
            input: input.into(),
            agree: readings.agree(),
            rfc3986: Rfc3986 {
                scheme: owned(rfc.scheme()),
                authority: owned(rfc.authority()),
                path: rfc.path().into(),
                query: owned(rfc.query()),
                fragment: owned(rfc.fragment()),
            },
            whatwg: readings.whatwg().ok().map(|url| Url {
                url: url.as_str().into(),
                scheme: url.scheme().into(),
                username: url.username().into(),
                host: owned(url.host()),
                port: url.port(),
                path: url.path().into(),
                query: owned(url.query()),
                fragment: owned(url.fragment()),
            }),
            urlsplit: readings.urlsplit().ok().map(|url| Urlsplit {
                scheme: url.scheme().into(),
                username: owned(url.username()),
                host: owned(url.host()),
                port: url.port().ok().flatten(),
                path: url.path().into(),
                query: url.query().into(),
                fragment: url.fragment().into(),
            }),
            differences: (readings.differences().iter())
                .map(|it| Difference { part: it.part().name().into(), why: it.to_string() })
                .collect(),
        }
    }
}

/// Read a URL as RFC 3986, a browser and Python do, to see where they differ.
///
/// base: the address of the page that holds it, against which a browser resolves it.
#[pyfunction]
#[pyo3(signature = (url, /, *, base=None))]
pub fn inspect_url(url: &Bound<'_, PyString>, base: Option<&str>) -> PyResult<Readings> {
    let (input, base) = (lossy(url)?, base_url(base)?);
    guarded(url.py(), || match &base {
        Some(base) => Readings::new(&input, &address::Readings::with_base(&input, base)),
        None => Readings::new(&input, &address::Readings::new(&input)),
    })
}

/// The origins that a URL may point to, such as `https://shop.example` or `https://*.shop.example`.
///
/// It judges the text of a URL. Where the name resolves and where its server redirects to are
/// for whoever fetches it to check. `base` resolves relative URLs, such as redirect targets.
#[pyclass(module = "tureen", frozen)]
pub struct Allowlist {
    inner: address::Allowlist,
    origins: Vec<String>,
    base: Option<String>,
}

impl Allowlist {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("origins", &self.origins)?;
        fields.set_item("base", &self.base)?;
        Ok(fields)
    }

    pub fn restore(state: &State<'_>) -> PyResult<Allowlist> {
        Allowlist::new(&state.get("origins")?, state.get("base")?)
    }
}

#[pymethods]
impl Allowlist {
    #[new]
    #[pyo3(signature = (origins, *, base=None))]
    fn new(origins: &Bound<'_, PyAny>, base: Option<String>) -> PyResult<Allowlist> {
        let origins = strings(origins)?;
        let inner = address::Allowlist::new(&origins).map_err(bad_option)?;
        let inner = base_url(base.as_deref())?.into_iter().fold(inner, address::Allowlist::base);
        Ok(Allowlist { inner, origins, base })
    }

    /// The URL, rebuilt from the parts that were checked: use it, never the input.
    ///
    /// Raises `AddressError` if it is refused, with a `reason` such as `host` or `backslash`.
    #[pyo3(signature = (url, /))]
    fn check(&self, url: &Bound<'_, PyString>) -> PyResult<String> {
        let input = lossy(url)?;
        match guarded(url.py(), || self.inner.check(&input))? {
            Ok(allowed) => Ok(allowed.as_str().to_owned()),
            Err(reason) => Err(refusal(url.py(), reason, reason.code(), None)),
        }
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        describe("Allowlist", &self.fields(py)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        pickle::reduce("Allowlist", self.fields(py)?)
    }
}
