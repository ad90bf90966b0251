//! Fuzzes the target that `FUZZ_TARGET` names. `make fuzz` builds and runs it.
//! A plain build runs that target on the files that are its arguments.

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
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let target = crd_playground_fuzz::Target::named(&name).ok_or("FUZZ_TARGET names no target")?;
    for path in std::env::args().skip(1) {
        println!("{path}");
        target.run(&std::fs::read(path)?);
    }
    Ok(())
}
