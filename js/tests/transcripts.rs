//! Plays the transcripts of real Kubernetes as wasm, in a worker, where the page runs the engine.

#![cfg(target_arch = "wasm32")]

use include_dir::{Dir, include_dir};
use scenario::{RECORDED_MS, run_scenario};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

static TRANSCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../tests/transcripts");
static KNOWN_DIFFERENCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../tests/known-differences");

#[wasm_bindgen_test]
fn transcripts_print_the_recorded_answers_or_the_known_differences() {
    let transcripts: Vec<_> = TRANSCRIPTS.dirs().flat_map(Dir::files).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let report = run_scenario(transcript.contents_utf8().unwrap(), RECORDED_MS).unwrap();
        let known =
            KNOWN_DIFFERENCES.get_file(transcript.path()).map_or("", |file| file.contents_utf8().unwrap());
        assert_eq!(scenario::known_differences(&report, known), known, "{}", transcript.path().display());
    }
}
