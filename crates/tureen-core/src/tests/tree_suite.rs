//! The tree construction suites.

use std::path::{Path, PathBuf};

use super::{files_in, shared};
use crate::Parser;

#[derive(Default)]
struct Case {
    data: String,
    context: Option<String>,
    scripting: Vec<bool>,
    tree: String,
}

fn read_cases(file: &Path) -> Vec<Case> {
    let text = format!("\n\n{}", std::fs::read_to_string(file).unwrap());
    let case = |text: &str| {
        let (data, rest) = text.split_once("\n#errors\n").unwrap();
        let rest = format!("\n{rest}");
        let (options, tree) = rest.split_once("\n#document\n").unwrap();
        let context = options.split_once("#document-fragment\n").map(|(_, it)| it.lines().next());
        let excluded = |on| options.contains(if on { "#script-off" } else { "#script-on" });
        Case {
            data: data.strip_prefix('\n').unwrap_or(data).to_owned(),
            context: context.flatten().map(str::to_owned),
            scripting: [false, true].into_iter().filter(|&on| !excluded(on)).collect(),
            tree: tree.trim_end_matches('\n').to_owned(),
        }
    };
    text.split("\n\n#data").skip(1).map(case).collect()
}

/// Returns how many cases there were.
fn check(files: impl Iterator<Item = PathBuf>) -> usize {
    let mut count = 0;
    let mut failures = String::new();
    for file in files {
        for (index, case) in read_cases(&file).iter().enumerate() {
            count += 1;
            for &scripting in &case.scripting {
                let mut parser = Parser::new().scripting(scripting);
                if let Some(context) = &case.context {
                    parser = parser.fragment(context).unwrap();
                }
                let tree = parser.parse(&case.data).unwrap().html5lib_tree().unwrap().to_string();
                if tree.trim_end_matches('\n') != case.tree {
                    let Case { data, context, tree: expected, .. } = case;
                    let id = format!("{}#{}", file.file_name().unwrap().display(), index + 1);
                    failures += &format!("{id} {context:?} {data:?}\n{expected}\ngot\n{tree}\n");
                    break;
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
    count
}

#[test]
#[ignore = "needs ../shared"]
fn html5lib_trees() {
    let files = files_in("suites/html5lib/tree-construction").into_iter();
    assert_eq!(check(files.filter(|file| file.extension() == Some("dat".as_ref()))), 1924);
}

#[test]
#[ignore = "needs ../shared"]
fn recent_changes_to_the_standard() {
    let files = ["recent.dat", "template-for.dat", "standard-wins.dat"];
    assert_eq!(check(files.iter().map(|file| shared("suites/chromium").join(file))), 133 + 20 + 8);
}
