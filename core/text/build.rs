//! Packs Unicode's categories and scripts, which patterns can name, into a few kilobytes.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use unicode_general_category::get_general_category;
use unicode_script::{Script, UnicodeScript};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    write_runs(
        &out.join("categories"),
        |c| c.map_or(unicode_general_category::GeneralCategory::Surrogate, get_general_category),
        |category| format!("{} {category:?}", category.abbreviation()),
    )?;
    write_runs(
        &out.join("scripts"),
        |c| c.map_or(Script::Unknown, |c| c.script()),
        |script| if script == Script::Unknown { String::new() } else { script.full_name().into() },
    )
}

/// Writes the names of a property's values to `.txt`, and the runs of code points that have them to `.bin`.
fn write_runs<T: Copy + PartialEq>(
    stem: &Path,
    property: fn(Option<char>) -> T,
    name: fn(T) -> String,
) -> io::Result<()> {
    let all: Vec<T> = (0..=u32::from(char::MAX)).map(|c| property(char::from_u32(c))).collect();
    let mut values = Vec::new();
    let mut bytes = Vec::new();
    for run in all.chunk_by(|a, b| a == b) {
        let index = values.iter().position(|value| *value == run[0]).unwrap_or_else(|| {
            values.push(run[0]);
            values.len() - 1
        });
        bytes.push(u8::try_from(index).map_err(io::Error::other)?);
        let mut length = run.len();
        while length >= 0x80 {
            bytes.push(length as u8 | 0x80);
            length >>= 7;
        }
        bytes.push(length as u8);
    }
    let names: Vec<_> = values.into_iter().map(|value| name(value).to_lowercase()).collect();
    fs::write(stem.with_extension("txt"), names.join("\n"))?;
    fs::write(stem.with_extension("bin"), bytes)
}
