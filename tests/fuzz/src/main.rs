//! Fuzzes the target that `FUZZ_TARGET` names. `make fuzz` builds and runs it.

#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    use crd_playground_fuzz::Target;

    static TARGET: std::sync::LazyLock<Target> = std::sync::LazyLock::new(|| {
        Target::named(&std::env::var("FUZZ_TARGET").unwrap_or_default()).expect("FUZZ_TARGET names no target")
    });
    TARGET.run(bytes);
});

#[cfg(not(fuzzing))]
fn main() -> Result<(), &'static str> {
    Err("this program needs the instrumented build of `make fuzz`")
}
