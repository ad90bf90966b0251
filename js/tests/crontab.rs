//! Tests a CRD in a browser, with the engine linked in.

use crd_playground_core::{Options, Playground};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen_test(unsupported = test)]
fn the_image_of_a_crontab_is_immutable() {
    let mut playground = Playground::new(Options::default());
    playground.write_file("crd.yaml", include_str!("../../static/examples/crontab/crd.yaml"));
    playground.write_file("crontab.yaml", include_str!("../../static/examples/crontab/crontab.yaml"));
    assert_eq!(playground.run("kubectl apply -f crd.yaml && kubectl apply -f crontab.yaml").code, 0);

    let output = playground.run(r#"kubectl patch ct nightly --type merge -p '{"spec":{"image":"other"}}'"#);
    assert!(output.stderr.contains("image is immutable"), "{}", output.stderr);
}
