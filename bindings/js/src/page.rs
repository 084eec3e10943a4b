//! What only the web app asks for. It is no part of the package's interface.

use goseki::Game;
use goseki::study::bridge;
use wasm_bindgen::prelude::*;

use crate::{host, thrown};

#[wasm_bindgen]
pub fn answer_app(request: &str, file: &[u8], limits: &str) -> Result<String, String> {
    let mut budget = bridge::budget(limits, host()).map_err(thrown)?;
    Game::answer_app(request, file, &mut budget).map_err(thrown)
}
