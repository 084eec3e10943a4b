//! The WebAssembly side of the npm package. web/package/lib/index.ts is its interface.

use std::ops::ControlFlow;
use std::time::Duration;

use goseki::study::bridge::{self, Host};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    /// In milliseconds.
    fn now() -> f64;
    /// Whether the search is to go on.
    fn progress(nodes: f64) -> bool;
}

fn host() -> Host {
    let on_progress = |nodes: u64| {
        if progress(nodes as f64) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let clock = || Duration::from_secs_f64(now() / 1000.0);
    Host { clock: Some(clock), on_progress: Box::new(on_progress) }
}

/// It is thrown as a string, which native.ts makes a `GosekiError`.
fn thrown(error: goseki::Error) -> String {
    bridge::error_json(&error)
}

/// Runs a function, and gives its result as `json`, `text` or `svg`, if it has that form.
#[wasm_bindgen]
pub fn call(
    function: &str,
    input: &[u8],
    options: &str,
    form: &str,
) -> Result<Option<String>, String> {
    let reply = bridge::call(function, input, options, host()).map_err(thrown)?;
    Ok(match form {
        "text" => reply.text(),
        "svg" => reply.svg(None),
        _ => Some(reply.json()),
    })
}

#[wasm_bindgen]
pub fn rewrite(input: &[u8], is_strip: bool, options: &str) -> Result<Vec<u8>, String> {
    Ok(bridge::rewrite(input, is_strip, options, host()).map_err(thrown)?.bytes)
}

/// Only the web app calls this. It is no part of the package's interface.
#[wasm_bindgen]
pub fn answer_app(request: &str, file: &[u8], limits: &str) -> Result<String, String> {
    bridge::answer_app(request, file, limits, host()).map_err(thrown)
}

#[wasm_bindgen]
pub struct Explorer(goseki::Explorer);

#[wasm_bindgen]
impl Explorer {
    #[wasm_bindgen(constructor)]
    pub fn new(input: &[u8], options: &str) -> Result<Self, String> {
        bridge::explore(input, options, host()).map(Self).map_err(thrown)
    }

    pub fn ask(&mut self, method: &str, played: &str, options: &str) -> Result<String, String> {
        bridge::ask(&mut self.0, method, played, options, host()).map_err(thrown)
    }
}
