//! How much more memory this process can have. Only Linux tells, through its files.

use std::path::Path;

/// The least of what the machine, the container and `ulimit` leave.
pub fn bytes() -> Option<u64> {
    below(Path::new("/"))
}

/// The address space that this process has taken so far.
#[cfg(target_os = "linux")]
pub fn taken() -> Option<u64> {
    number_after("VmSize:", &read("/proc/self/status"))
}

fn below(root: &Path) -> Option<u64> {
    let [machine, limits, status, groups] =
        ["meminfo", "self/limits", "self/status", "self/cgroup"]
            .map(|name| read(root.join("proc").join(name)));
    let swap = number_after("SwapFree:", &machine).unwrap_or(0);
    let in_machine = number_after("MemAvailable:", &machine).map(|free| free + swap);
    let under = |limit, used| {
        Some(number_after(limit, &limits)?.saturating_sub(number_after(used, &status)?))
    };
    let in_groups = groups.lines().filter_map(|line| in_control_group(root, line)).min();
    let ulimits = [under("Max address space", "VmSize:"), under("Max data size", "VmData:")];
    [in_machine, in_groups.map(|free| free.saturating_add(swap))]
        .into_iter()
        .chain(ulimits)
        .flatten()
        .min()
}

/// For a line of `/proc/self/cgroup`. The limit of every group above this one holds too.
///
/// <https://docs.kernel.org/admin-guide/cgroup-v2.html#memory-interface-files>
fn in_control_group(root: &Path, line: &str) -> Option<u64> {
    let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
    let (mount, [limit, usage, prefix]) = match controllers {
        "" => ("sys/fs/cgroup", ["memory.max", "memory.current", "\n"]),
        "memory" => {
            ("sys/fs/cgroup/memory", ["memory.limit_in_bytes", "memory.usage_in_bytes", "\ntotal_"])
        }
        _ => return None,
    };
    let left_in = |group: &Path| {
        let file = |name| read(root.join(mount).join(group).join(name));
        let (limit, usage) = (number_after("", &file(limit))?, number_after("", &file(usage))?);
        // The kernel gives up its cache of files before it refuses memory.
        let statistics = file("memory.stat");
        let cache = ["active_file", "inactive_file"]
            .map(|it| number_after(&[prefix, it].concat(), &statistics));
        Some(limit.saturating_sub(usage.saturating_sub(cache.into_iter().flatten().sum())))
    };
    Path::new(group).ancestors().filter_map(left_in).min()
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

/// In bytes. There is none for `max` and `unlimited`.
fn number_after(label: &str, text: &str) -> Option<u64> {
    let mut words = text.split_once(label)?.1.split_whitespace();
    let number: u64 = words.next()?.parse().ok()?;
    Some(if words.next() == Some("kB") { number << 10 } else { number })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tightest_limit_counts() {
        let root = tempfile::tempdir().unwrap();
        let free_with = |files: &[(&str, &str)]| {
            for (name, text) in files {
                let path = root.path().join(name);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, text).unwrap();
            }
            super::below(root.path())
        };
        assert_eq!(free_with(&[]), None);
        let machine = [("proc/meminfo", "MemFree: 1 kB\nMemAvailable:   9 kB\nSwapFree: 0 kB\n")];
        assert_eq!(free_with(&machine), Some(9216));
        let version_2 = [
            ("proc/self/cgroup", "0::/pod/job\n"),
            ("sys/fs/cgroup/pod/job/memory.max", "max\n"),
            ("sys/fs/cgroup/pod/memory.max", "8000\n"),
            ("sys/fs/cgroup/pod/memory.current", "3000\n"),
            ("sys/fs/cgroup/pod/memory.stat", "anon 2500\ninactive_file 400\nactive_file 100\n"),
        ];
        assert_eq!(free_with(&version_2), Some(5500));
        // A container sees its own group as the top one.
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/a\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n"),
        ];
        assert_eq!(free_with(&version_1), Some(4000));
        let ulimit = [
            (
                "proc/self/limits",
                "Max data size  unlimited  unlimited\nMax address space  3000  unlimited",
            ),
            ("proc/self/status", "VmSize:\t 2 kB\nVmData:\t 1 kB\n"),
        ];
        assert_eq!(free_with(&ulimit), Some(952));
    }
}
