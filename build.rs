//! Lists the game's data files, so that they are built into the binary, and links it for macOS.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Without this, the linker drops SFML's keyboard and mouse code. See `engine/build.rs`.
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-link-arg=-ObjC");
    }

    let mut entries = Vec::new();
    for folder in ["assets", "bindings", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
        list(folder, &mut entries)?;
    }
    // Each level's own run is a ghost to race. The folder's other replays are only tests.
    println!("cargo::rerun-if-changed=replays");
    for level in fs::read_dir("levels")? {
        let run =
            format!("replays/{}", level?.file_name().display()).replace(".ron", ".replay.ron");
        if Path::new(&run).is_file() {
            list(&run, &mut entries)?;
        }
    }
    // A page carries the tunes that it needs beside the program, which keeps a run's page small.
    if env::var_os("CARGO_FEATURE_WEB").is_some()
        && env::var("TARGET").is_ok_and(|target| target.starts_with("wasm"))
    {
        entries.retain(|entry| !entry.contains("assets/music/"));
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(
        out.join("built_in.rs"),
        format!("[{}]", entries.join(",\n")),
    )
}

fn list(path: &str, entries: &mut Vec<String>) -> io::Result<()> {
    if Path::new(path).is_file() {
        entries.push(format!(
            r#"({path:?}, &include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))[..])"#
        ));
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // Editors leave swap and backup files about.
        if !name.starts_with(['.', '#']) && !name.ends_with('~') {
            list(&format!("{path}/{name}"), entries)?;
        }
    }
    Ok(())
}
