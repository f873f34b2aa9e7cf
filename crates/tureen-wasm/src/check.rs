//! Diagnostics, their fixes and the list of rules.

use serde_json::{Value, json};
use tureen::EditErrorKind;
use tureen::check::{Checker, Diagnostic, Rule};
use tureen::project::CheckSettings;
use wasm_bindgen::prelude::*;

use crate::change::Changed;
use crate::failure::{Failure, Result};
use crate::options;
use crate::page::{Page, list};

fn checker(options: &str) -> Result<Checker> {
    let (settings, is_xml) = options::settings::<CheckSettings>(options)?;
    if settings.baseline.is_some() || settings.deny_warnings.is_some() {
        return Err(Failure::bad_option("only the command has a baseline or an exit status"));
    }
    Ok(settings.checker().xml(is_xml))
}

#[wasm_bindgen]
pub fn rules() -> String {
    list(Rule::all().iter().map(|rule| {
        json!({
            "code": rule.code(),
            "severity": rule.severity().to_string(),
            "summary": rule.summary(),
            "reason": rule.reason(),
            "group": rule.group().name(),
            "default": rule.is_default(),
        })
    }))
}

#[wasm_bindgen]
impl Page {
    pub fn check(&self, options: &str) -> Result<String> {
        let found = checker(options)?.check(self.understood()?);
        Ok(list(found.iter().map(|it| self.diagnostic(it))))
    }

    pub fn fix(&self, options: &str) -> Result<Changed> {
        let document = self.understood()?;
        let unwritable =
            |cause| Failure::refused_edit(cause, EditErrorKind::Unwritable, document.root().id());
        Ok(Changed::new(&checker(options)?.fix(document).map_err(unwritable)?))
    }
}

impl Page {
    fn diagnostic(&self, diagnostic: &Diagnostic) -> Value {
        let related = diagnostic.related().iter();
        let related = related.map(|it| self.placed(it.span(), json!({ "message": it.message() })));
        let fix = diagnostic.fix().map(|fix| {
            let record = json!({ "replacement": fix.replacement(), "sure": fix.is_sure() });
            self.placed(fix.span(), record)
        });
        let record = json!({
            "code": diagnostic.code(),
            "severity": diagnostic.severity().to_string(),
            "message": diagnostic.message(),
            "label": diagnostic.label(),
            "related": Value::from_iter(related),
            "help": diagnostic.help(),
            "fix": fix,
            "guess": diagnostic.is_guess(),
        });
        self.placed(diagnostic.span(), record)
    }
}
