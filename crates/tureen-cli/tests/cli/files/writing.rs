//! `--write` loses nothing: no change, no permission and no answer.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use rustix::fs::{CWD, FileType, Mode, XattrFlags, getxattr, mknodat, setxattr};

use crate::{Folder, Ran, tureen};

const TUREEN: &str = env!("CARGO_BIN_EXE_tureen");

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(TUREEN);
    command.args(arguments.split(' ')).current_dir(folder.path(""));
    command
}

#[test]
fn a_file_is_changed_once_however_many_names_lead_to_it() {
    let folder = Folder::with(&[("site/home.html", "<a href=/x>")]);
    symlink("home.html", folder.path("site/a.html")).unwrap();
    symlink("site", folder.path("alias")).unwrap();
    fs::hard_link(folder.path("site/home.html"), folder.path("site/z.html")).unwrap();
    let paths = "site site/home.html ./site/../site alias";
    let listed = folder.line(&format!("links --rewrite / /blog/ --check {paths}")).out;
    assert_eq!(listed, "site/home.html\nsite/z.html\n");

    let ran = folder.line(&format!("links --rewrite / /blog/ -w -j1 {paths}"));
    assert_eq!((ran.status, &*ran.err), (0, "2 files changed\n"));
    for name in ["site/home.html", "site/a.html", "site/z.html"] {
        assert_eq!(folder.text_of(name), "<a href=/blog/x>");
    }
}

#[test]
fn a_link_out_of_the_folder_is_written_through_only_when_asked() {
    let folder = Folder::with(&[("site/a.html", "<P>"), ("other/b.txt", "<P>")]);
    symlink("../other/b.txt", folder.path("site/b.html")).unwrap();
    let ran = folder.line("scrub -w site");
    assert!(
        ran.err.contains("site/b.html: warning: skipped, as it is a symbolic link"),
        "{}",
        ran.err
    );
    assert_eq!([folder.text_of("site/a.html"), folder.text_of("other/b.txt")], ["<p>", "<P>"]);
    for asking in ["site/b.html", "site other"] {
        folder.write("other/b.txt", "<P>");
        assert_eq!(folder.line(&format!("scrub -w {asking}")).status, 0);
        assert_eq!(folder.text_of("other/b.txt"), "<p>", "{asking}");
    }
}

/// The exit status when nothing reads the output.
fn status_with_closed_pipe(folder: &Folder, arguments: &str) -> Option<i32> {
    let (_, writer) = std::io::pipe().unwrap();
    command(folder, arguments).stdout(writer).output().unwrap().status.code()
}

#[test]
fn a_closed_pipe_stops_no_write() {
    for (arguments, status) in [("check --fix -w -j1 .", 1), ("edit b --unwrap -w --diff -j2 .", 0)]
    {
        let (folder, page) = (Folder::with(&[]), "<b id=a>x</b></i><p id=a>");
        (0..9).for_each(|n| folder.write(&format!("{n}.html"), page));
        assert_eq!(status_with_closed_pipe(&folder, arguments), Some(status), "{arguments}");
        assert!((0..9).all(|n| folder.text_of(&format!("{n}.html")) != page), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_does_not_turn_no_into_yes() {
    let folder =
        Folder::with(&[("a.html", "<center></center>"), ("b.html", "<A href=no></a></i>")]);
    for (arguments, status) in [
        ("check -j1 .", 1),
        ("check --format sarif .", 1),
        ("check a.html", 0),
        ("scrub --check .", 1),
        ("scrub --diff .", 0),
        ("links --broken .", 1),
        ("dump -j1 gone.html a.html", 2),
        ("email nobody", 1),
    ] {
        assert_eq!(status_with_closed_pipe(&folder, arguments), Some(status), "{arguments}");
    }
}

fn copies_in(folder: &Folder) -> Vec<fs::DirEntry> {
    let entries = fs::read_dir(folder.path("")).unwrap().map(Result::unwrap);
    entries.filter(|it| !it.file_name().as_bytes().ends_with(b".html")).collect()
}

/// A run of `scrub --write` that is stopped while it fills the copy of a file.
fn stopped_while_writing(prelude: &str) -> (Folder, Child, Pid) {
    let page = format!("<P>{}", "x".repeat(100_000));
    for _ in 0..200 {
        let folder = Folder::with(&[]);
        (0..20).for_each(|n| folder.write(&format!("{n:02}.html"), &page));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{prelude}; exec \"$0\" scrub -w -j1 ."), TUREEN]);
        let mut child = shell.current_dir(folder.path("")).stderr(Stdio::piped()).spawn().unwrap();
        let pid = Pid::from_raw(child.id() as i32);
        // A copy is private until it is full.
        let is_private = |it: &fs::DirEntry| it.metadata().is_ok_and(|it| it.mode() & 0o77 == 0);
        let is_filling = || copies_in(&folder).iter().any(is_private);
        while child.try_wait().unwrap().is_none() {
            if !is_filling() {
                continue;
            }
            kill(pid, Signal::SIGSTOP).unwrap();
            let WaitStatus::Stopped(..) = waitpid(pid, Some(WaitPidFlag::WUNTRACED)).unwrap()
            else {
                break;
            };
            if is_filling() {
                return (folder, child, pid);
            }
            kill(pid, Signal::SIGCONT).unwrap();
        }
    }
    panic!("no run was caught with a copy in hand");
}

#[test]
fn a_change_made_during_the_run_is_kept() {
    let (folder, child, pid) = stopped_while_writing(":");
    let names = (0..20).map(|n| format!("{n:02}.html"));
    let in_hand = names.into_iter().find(|name| folder.text_of(name).starts_with("<P>")).unwrap();
    let edited = folder.text_of(&in_hand).replace('x', "y");
    folder.write(&in_hand, &edited);
    kill(pid, Signal::SIGCONT).unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{said}");
    assert!(said.contains(&format!("{in_hand}: not written: it has changed since")), "{said}");
    assert!(folder.text_of(&in_hand) == edited && copies_in(&folder).is_empty());
}

#[test]
fn a_signal_ends_the_run_and_leaves_no_copy_behind() {
    let (folder, mut child, pid) = stopped_while_writing(":");
    kill(pid, Signal::SIGTERM).unwrap();
    kill(pid, Signal::SIGCONT).unwrap();
    let status = child.wait().unwrap();
    // If it was writing the last files, it may be done before the signal's turn comes.
    let is_done = || status.success() && folder.text_of("19.html").starts_with("<p>");
    assert!(status.signal() == Some(Signal::SIGTERM as i32) || is_done(), "{status}");
    assert!(copies_in(&folder).is_empty());
}

#[test]
fn a_signal_ends_a_run_that_is_waiting() {
    let folder = Folder::with(&[("a.html", "<P>")]);
    let mut child =
        command(&folder, "scrub -w -j1 a.html -").stdin(Stdio::piped()).spawn().unwrap();
    let _open_input = child.stdin.take();
    while folder.text_of("a.html") == "<P>" && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
}

#[test]
fn a_signal_that_is_ignored_stays_ignored() {
    let (folder, mut child, pid) = stopped_while_writing("trap '' HUP");
    kill(pid, Signal::SIGHUP).unwrap();
    kill(pid, Signal::SIGCONT).unwrap();
    assert!(child.wait().unwrap().success() && folder.text_of("19.html").starts_with("<p>"));
}

fn attribute(path: &Path, name: &str) -> Option<Vec<u8>> {
    let mut value = [0; 256];
    getxattr(path, name, &mut value[..]).ok().map(|length| value[..length].to_vec())
}

/// An ACL as Linux stores it, by which this user may read too.
fn acl_for(user: u32) -> Vec<u8> {
    const NO_ID: u32 = u32::MAX;
    let entries =
        [(1u16, 6u16, NO_ID), (2, 4, user), (4, 0, NO_ID), (16, 4, NO_ID), (32, 0, NO_ID)];
    let entries = entries.iter().flat_map(|(tag, rights, id)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    });
    2u32.to_le_bytes().into_iter().chain(entries).collect()
}

#[test]
fn acls_and_attributes_are_kept_and_none_is_gained() {
    const ACL: &str = "system.posix_acl_access";
    let folder = Folder::with(&[("a.html", "<P>"), ("b.html", "<P>")]);
    let (a, b) = (folder.path("a.html"), folder.path("b.html"));
    setxattr(&a, "user.origin", b"kitchen", XattrFlags::empty()).unwrap();
    setxattr(&a, ACL, &acl_for(33), XattrFlags::empty()).unwrap();
    setxattr(folder.path(""), "system.posix_acl_default", &acl_for(44), XattrFlags::empty())
        .unwrap();

    assert_eq!(folder.line("scrub -w .").err, "2 files changed\n");
    assert_eq!(attribute(&a, "user.origin").unwrap(), b"kitchen");
    assert_eq!((attribute(&a, ACL), attribute(&b, ACL)), (Some(acl_for(33)), None));
}

#[test]
fn the_group_is_kept_or_the_file_is_refused() {
    const USER: u32 = 4001;
    const TEAM: u32 = 4002;
    const OTHERS: u32 = 4003;
    let folder =
        Folder::with(&[("team.html", "<P>"), ("server.html", "<P>"), ("private.html", "<P>")]);
    if fs::metadata(folder.path("")).unwrap().uid() != 0 {
        return eprintln!("skipped: only root can make the files of other users");
    }
    for (name, owner, group, mode) in [
        ("team.html", 0, TEAM, 0o664),
        ("server.html", USER, OTHERS + 1, 0o640),
        ("private.html", 0, TEAM, 0o660),
        // New files get this folder's group.
        ("", 0, OTHERS, 0o2777),
    ] {
        chown(folder.path(name), Some(owner), Some(group)).unwrap();
        fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
    }
    // The user may not be allowed into the folder of the build.
    assert!(Command::new("cp").arg(TUREEN).arg(folder.path("tureen")).status().unwrap().success());
    let mut as_user = Command::new(folder.path("tureen"));
    as_user.args(["scrub", "-w", "."]).current_dir(folder.path("")).uid(USER).gid(TEAM);
    let ran = Ran::of(&mut as_user.into());

    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("server.html: not written: its group cannot be kept"), "{}", ran.err);
    assert!(ran.err.contains("private.html: not written: its owner cannot be kept"), "{}", ran.err);
    let texts = ["team.html", "server.html", "private.html"].map(|name| folder.text_of(name));
    assert_eq!(texts, ["<p>", "<P>", "<P>"]);
    assert_eq!(fs::metadata(folder.path("team.html")).unwrap().gid(), TEAM);
}

#[test]
fn the_longest_name_can_be_written() {
    let name = format!("{}.html", "s".repeat(250));
    let folder = Folder::with(&[(&name, "<P>")]);
    assert_eq!(folder.line("scrub -w .").err, "1 file changed\n");
    assert_eq!(folder.text_of(&name), "<p>");
    assert_eq!(folder.line("scrub -w .").err, "0 files changed\n");
}

#[test]
fn a_fifo_is_not_waited_for() {
    let folder = Folder::with(&[("a.html", "<P>")]);
    for name in ["pipe.html", ".gitignore", ".editorconfig"] {
        mknodat(CWD, folder.path(name), FileType::Fifo, Mode::RWXU, 0).unwrap();
    }
    symlink("pipe.html", folder.path("link.html")).unwrap();
    for (path, status, count) in [(".", 0, 2), ("pipe.html", 2, 1), ("link.html", 2, 1)] {
        let mut command = tureen(&["scrub", "-w", path]);
        let ran = Ran::of(command.current_dir(folder.path("")).timeout(Duration::from_secs(60)));
        let refusals = ran.err.matches("it is not a regular file").count();
        assert_eq!((ran.status, refusals), (status, count), "{}", ran.err);
    }
}

#[test]
fn any_name_comes_out_as_patch_and_xargs_need_it() {
    let folder = Folder::with(&[]);
    let names =
        [&b"caf\xE9.html"[..], b"a b.html", b"two\nlines.html", b"\"q\\.html", b"t\t\xE9.html"];
    let paths = names.map(|name| folder.path("").join(OsStr::from_bytes(name)));
    fs::write(&paths[0], "<P>\n").unwrap();
    assert_eq!(command(&folder, "scrub --check .").output().unwrap().stdout, b"./caf\xE9.html\n");

    paths.iter().for_each(|path| fs::write(path, "<P>\n").unwrap());
    let diff = command(&folder, "scrub --diff .").output().unwrap().stdout;
    let mut patch = assert_cmd::Command::new("patch");
    patch
        .args(["-p0", "--batch"])
        .current_dir(folder.path(""))
        .write_stdin(diff)
        .assert()
        .success();
    assert!(paths.iter().all(|path| fs::read(path).unwrap() == b"<p>\n"));
}
