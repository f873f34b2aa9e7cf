//! The output holds only what the policy allows, with scripts on and off, and settles in one run.

#![no_main]

#[path = "../../crates/tureen-sanitize/tests/sanitize/model.rs"]
mod model;

// The last eight bytes choose the policy.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((html, policy)) = bytes.split_last_chunk() else { return };
    model::Model::new(u64::from_le_bytes(*policy)).check(&[&String::from_utf8_lossy(html)]);
});
