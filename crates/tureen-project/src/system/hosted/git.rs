//! Where the user's own list of files for git to ignore is.
//!
//! <https://git-scm.com/docs/git-config#FILES>

use std::path::{Path, PathBuf};

use super::{fs, variable};

/// As the function of this name in the `ignore` crate, which reads its files through `std`.
pub fn gitconfig_excludes_path() -> Option<PathBuf> {
    let path_in = |name| variable(name).map(PathBuf::from);
    let home = path_in("HOME");
    let in_home = |name| Some(home.as_ref()?.join(name));
    let git_folder = path_in("XDG_CONFIG_HOME").or(in_home(".config")).map(|it| it.join("git"));
    let strongest_first = [
        path_in("GIT_CONFIG_GLOBAL"),
        in_home(".gitconfig"),
        git_folder.as_ref().map(|folder| folder.join("config")),
        path_in("GIT_CONFIG_SYSTEM").or(Some("/etc/gitconfig".into())),
    ];
    let Some(named) = strongest_first.iter().flatten().find_map(|it| excludes_file_in(it)) else {
        return Some(git_folder?.join("ignore"));
    };
    match (named.strip_prefix("~"), home) {
        (Ok(rest), Some(home)) => Some(home.join(rest)),
        _ => Some(named),
    }
}

fn excludes_file_in(configuration: &Path) -> Option<PathBuf> {
    String::from_utf8_lossy(&fs::read(configuration).ok()?).lines().find_map(|line| {
        let (key, value) = line.split_once('=')?;
        let is_wanted = key.trim().eq_ignore_ascii_case("excludesfile");
        is_wanted.then(|| value.trim().trim_matches('"').into())
    })
}
