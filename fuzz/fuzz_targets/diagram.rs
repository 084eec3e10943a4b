#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| goseki::fuzzing::diagram(text));
