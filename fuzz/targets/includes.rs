#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| cotejo_fuzz::includes(text));
