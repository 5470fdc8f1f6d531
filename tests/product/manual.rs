//! What the command line says about itself, and how it behaves in a shell.

use std::process::Stdio;

use crate::sandbox::{Output, Sandbox};

const REPRISE: &str = env!("CARGO_BIN_EXE_reprise");

fn section(help: &str, heading: &str) -> Vec<String> {
    let lines = help
        .lines()
        .skip_while(|line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty());
    lines
        .filter(|line| !line.starts_with("   "))
        .map(|line| line.trim().to_owned())
        .collect()
}

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let names = section(&sandbox.ok("--help").out, "Commands:").into_iter();
    names
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .filter(|name| name != "help")
        .collect()
}

#[test]
fn every_command_has_examples_and_they_work() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", include_str!("../imports/course.txt"));
    sandbox.write("assets.txt", "");
    sandbox.write(
        "map.tmx",
        include_str!("../imports/csv.tmx").replace("../..", env!("CARGO_MANIFEST_DIR")),
    );
    // These make the files that other examples read.
    let makers = ["solve", "trace", "convert", "bindings"].map(String::from);
    for command in makers.iter().cloned().chain(
        commands(&sandbox)
            .into_iter()
            .filter(|it| !makers.contains(it)),
    ) {
        let examples = section(&sandbox.ok(&format!("{command} --help")).out, "Examples:");
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            let line = example
                .replacen("reprise", "\"$0\"", 1)
                .replace("--seconds 5", "--seconds 1");
            let output = Output::of(sandbox.command("sh").args(["-c", &line, REPRISE]));
            let needs_a_window = ["play", "watch", "edit"].contains(&command.as_str());
            _ = if needs_a_window {
                output.exits(2).says("display")
            } else {
                output.exits(0)
            };
        }
    }
}

#[test]
fn the_man_page_and_the_completions_have_every_command() {
    let sandbox = Sandbox::new();
    let page = sandbox.ok("manual").out;
    let scripts =
        ["bash", "zsh", "fish"].map(|shell| sandbox.ok(&format!("completions {shell}")).out);
    for command in commands(&sandbox) {
        assert!(
            page.contains(&format!(".SS \"reprise {command}\"")),
            "{command}"
        );
        assert!(
            scripts.iter().all(|script| script.contains(&command)),
            "{command}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    let lines = [
        "trace walk.replay.ron",
        "state walk.replay.ron",
        "verify .",
        "levels",
        "bindings show",
        "manual",
    ];
    for line in lines.into_iter().chain(["completions bash", "--help"]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Output::of(
            sandbox
                .command(REPRISE)
                .args(line.split(' '))
                .stdin(Stdio::null())
                .stdout(writer),
        );
        assert_eq!((output.code, output.err.as_str()), (0, ""), "{line}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    let sandbox = Sandbox::new();
    let is_coloured = |no_color| {
        let mut command = sandbox.command(REPRISE);
        Output::of(
            command
                .arg("--help")
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", no_color),
        )
        .out
        .contains('\x1b')
    };
    assert_eq!((is_coloured(""), is_coloured("1")), (true, false));
}
