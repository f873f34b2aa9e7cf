//! The test cases of the W3C's ACT rules.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader};

use flate2::read::GzDecoder;
use serde_json::Value;
use tureen::Document;
use tureen::check::{Checker, Group, Rule};

use crate::shared;

/// A case is judged by the rules that list its ACT rule, and fails if one of them reports.
#[test]
#[ignore = "needs ../shared"]
fn every_failure_is_found_with_no_false_alarm() {
    let checker = Group::Accessibility.rules().fold(Checker::new(), Checker::enable);
    let file = File::open(shared("suites/act/cases.jsonl.gz")).unwrap();
    let (mut wrong, mut ids, mut failures, mut others) = (Vec::new(), BTreeSet::new(), 0, 0);
    for line in BufReader::new(GzDecoder::new(file)).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let (id, html) = (case["rule"].as_str().unwrap(), case["html"].as_str().unwrap());
        let judges: Vec<Rule> =
            Group::Accessibility.rules().filter(|it| it.act().contains(&id)).collect();
        let found = checker.check(&Document::parse(html).unwrap());
        let reporting = judges.iter().find(|rule| found.iter().any(|it| it.code() == rule.code()));
        let fails = case["expected"] == "failed";
        if reporting.is_some() != fails {
            wrong.push(format!("{} should be {}", case["name"], case["expected"]));
        }
        for criterion in case["wcag"].as_array().unwrap() {
            let is_named = judges.iter().any(|it| it.wcag().contains(&criterion.as_str().unwrap()));
            assert!(is_named, "no rule for {id} names {criterion}");
        }
        *(if fails { &mut failures } else { &mut others }) += 1;
        ids.insert(id.to_owned());
    }
    println!(
        "{} rules, {failures} failures, {others} other cases, {} wrong",
        ids.len(),
        wrong.len()
    );
    assert_eq!(wrong, [""; 0]);
    assert_eq!((ids.len(), failures + others), (31, 295));
}
