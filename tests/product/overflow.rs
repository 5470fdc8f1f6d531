//! Overflow has to panic in release builds too, or a replay could play differently there.
//!
//! Tests are debug builds, and a release build of the game takes minutes. So this builds two tiny
//! crates in release mode, with the real crates' names and the real profiles.

use crate::sandbox::{Output, Sandbox};

const ENGINE: &str = "pub fn add_one(number: u8) -> u8 { number + 1 }";
const GAME: &str = r#"
    fn main() {
        let max = std::hint::black_box(u8::MAX);
        let in_engine = std::panic::catch_unwind(|| engine::add_one(max));
        let in_game = std::panic::catch_unwind(|| max + 1);
        print!("engine: {:?}, game: {:?}", in_engine.ok(), in_game.ok());
    }
"#;

/// The `[package]` table of a tiny crate that is named as the one in `manifest`.
fn package_like(manifest: &str) -> String {
    let name = manifest.lines().find(|line| line.starts_with("name = "));
    format!("[package]\n{}\nedition = \"2024\"\n", name.unwrap())
}

/// What `255 + 1` gives in each crate, with `None` for a panic.
fn overflow_with(profiles: &str) -> String {
    let engine = package_like(include_str!("../../engine/Cargo.toml"));
    let game = package_like(include_str!("../../Cargo.toml"));
    let dependency = r#"engine = { path = "engine", package = "reprise-engine" }"#;
    let manifest = format!("{game}[workspace]\n[dependencies]\n{dependency}\n{profiles}");

    let sandbox = Sandbox::new();
    sandbox.write("engine/Cargo.toml", engine);
    sandbox.write("engine/src/lib.rs", ENGINE);
    sandbox.write("Cargo.toml", manifest);
    sandbox.write("src/main.rs", GAME);
    let mut cargo = sandbox.command(env!("CARGO"));
    cargo.args(["run", "--release", "--offline", "--target-dir", "target"]);
    Output::of(&mut cargo).exits(0).out
}

#[test]
fn release_builds_check_for_overflow() {
    let manifest = include_str!("../../Cargo.toml");
    let profiles = &manifest[manifest.find("[profile.").unwrap()..];
    assert_eq!(overflow_with(profiles), "engine: None, game: None");
    // Without the profiles, both wrap round.
    assert_eq!(overflow_with(""), "engine: Some(0), game: Some(0)");
}
