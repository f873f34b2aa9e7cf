//! The WebAssembly module of the npm package. What users call is in `javascript/tureen`.
//!
//! Nodes cross the border as their indexes, options and records as JSON, and errors as a thrown
//! string of JSON. Nothing here has to survive: JavaScript can parse any page again.
#![cfg(target_family = "wasm")]

mod change;
mod check;
mod command;
mod content;
mod edit;
mod failure;
mod node;
mod options;
mod page;
mod policy;
mod query;
mod sanitize;
mod view;

use wasm_bindgen::prelude::*;

#[cfg(not(any(target_feature = "simd128", clippy)))]
compile_error!("without SIMD the parser is far slower; build with `tools/package npm`");

#[wasm_bindgen(raw_module = "../lib/panic.js")]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// A panic cannot unwind here. It ends in a trap, which has no message of its own.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// The size of the module's memory in bytes. It never shrinks.
#[wasm_bindgen(js_name = memorySize)]
pub fn memory_size() -> f64 {
    const PAGE_BYTES: f64 = 65536.0;
    std::arch::wasm32::memory_size::<0>() as f64 * PAGE_BYTES
}
