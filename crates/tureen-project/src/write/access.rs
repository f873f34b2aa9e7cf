//! Giving a copy all that decides who may use the file that it replaces.

use std::fs::File;
use std::path::Path;

use super::native::failed;
use crate::Error;

pub fn carry_over(original: &Path, copy: &File) -> Result<(), Error> {
    let metadata = original.metadata()?;
    #[cfg(unix)]
    keep_owners(&metadata, copy)?;
    #[cfg(target_os = "linux")]
    attributes::carry_over(original, copy)?;
    // This comes last, as a change of owner clears the set-id bits.
    if copy.metadata()?.permissions() != metadata.permissions() {
        let outcome = copy.set_permissions(metadata.permissions());
        outcome.map_err(|error| failed("its permissions cannot be kept", error))?;
    }
    Ok(())
}

#[cfg(unix)]
fn keep_owners(original: &std::fs::Metadata, copy: &File) -> Result<(), Error> {
    use std::os::unix::fs::{MetadataExt, fchown};

    const ALL_MAY_READ: u32 = 0o044;
    const RUNS_AS_OWNER: u32 = 0o4000;

    let made = copy.metadata()?;
    if made.gid() != original.gid() {
        let outcome = fchown(copy, None, Some(original.gid()));
        outcome.map_err(|error| failed("its group cannot be kept", error))?;
    }
    // Only root can give a file away. A teammate's file may change hands, as it does under git,
    // so long as that cannot lock its owner out.
    let may_change_hands = original.mode() & (ALL_MAY_READ | RUNS_AS_OWNER) == ALL_MAY_READ;
    if made.uid() != original.uid()
        && let Err(error) = fchown(copy, Some(original.uid()), None)
        && !may_change_hands
    {
        return Err(failed("its owner cannot be kept", error));
    }
    Ok(())
}

/// Extended attributes, among which Linux keeps the ACL and the SELinux label.
#[cfg(target_os = "linux")]
mod attributes {
    use std::collections::BTreeMap;
    use std::fs::File;
    use std::path::Path;

    use rustix::fs::{
        XattrFlags, fgetxattr, flistxattr, fremovexattr, fsetxattr, getxattr, listxattr,
    };
    use rustix::io::Errno;

    use super::failed;
    use crate::Error;

    /// The kernel's limit on a value, and on the list of names.
    const MAX_BYTES: usize = 64 << 10;
    /// These vouch for the old content. The kernel drops or renews them on any write.
    const ABOUT_CONTENT: [&[u8]; 3] = [b"security.capability", b"security.ima", b"security.evm"];

    pub fn carry_over(original: &Path, copy: &File) -> Result<(), Error> {
        let wanted =
            read(|list| listxattr(original, list), |name, to| getxattr(original, name, to))?;
        let given = read(|list| flistxattr(copy, list), |name, to| fgetxattr(copy, name, to))?;
        // A new file inherits its folder's default ACL, which may let more people in.
        for name in given.keys().filter(|name| !wanted.contains_key(*name)) {
            fremovexattr(copy, &**name).map_err(|error| not_kept(name, error))?;
        }
        // In this order `user.` comes before the ACL, which may take away the right to set it.
        for (name, value) in wanted.iter().rev() {
            if given.get(name) != Some(value) {
                let outcome = fsetxattr(copy, &**name, value, XattrFlags::empty());
                outcome.map_err(|error| not_kept(name, error))?;
            }
        }
        Ok(())
    }

    fn read(
        list: impl Fn(&mut [u8]) -> Result<usize, Errno>,
        get: impl Fn(&[u8], &mut [u8]) -> Result<usize, Errno>,
    ) -> Result<BTreeMap<Vec<u8>, Vec<u8>>, Error> {
        let mut buffer = vec![0; MAX_BYTES];
        let names = match list(&mut buffer) {
            Ok(length) => buffer[..length].to_vec(),
            Err(Errno::NOTSUP | Errno::NOSYS) => Vec::new(),
            Err(error) => return Err(failed("its attributes cannot be listed", error.into())),
        };
        let names = names.split(|&byte| byte == 0);
        let with_value = |name: &[u8]| {
            let length = get(name, &mut buffer).map_err(|error| not_kept(name, error))?;
            Ok((name.to_vec(), buffer[..length].to_vec()))
        };
        names
            .filter(|name| !name.is_empty() && !ABOUT_CONTENT.contains(name))
            .map(with_value)
            .collect()
    }

    fn not_kept(name: &[u8], error: Errno) -> Error {
        failed(&format!("its attribute {} cannot be kept", name.escape_ascii()), error.into())
    }
}
