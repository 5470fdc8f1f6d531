//! What the command line says about itself, and how it behaves in a shell.

use std::collections::BTreeSet;
use std::process::Stdio;

use crate::sandbox::{Output, PROJECT, REPRISE, Sandbox};
use crate::sharing::EMPTY_WASM;

/// The entries under a heading of a help text, without the lines that they wrap onto.
fn section(help: &str, heading: &str) -> Vec<String> {
    help.lines()
        .skip_while(|line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "))
        .map(|line| line.trim().to_owned())
        .collect()
}

/// The names of the commands that `--help` lists, apart from `help`.
fn commands(sandbox: &Sandbox) -> Vec<String> {
    section(&sandbox.ok("--help").out, "Commands:")
        .iter()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .filter(|name| name != "help")
        .collect()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "some examples would open a window")]
fn every_command_has_examples_and_they_work() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", include_str!("../imports/course.txt"));
    sandbox.write("assets.txt", "");
    let map = include_str!("../imports/csv.tmx").replace("../..", PROJECT);
    sandbox.write("map.tmx", map);
    sandbox.write("player.wasm", EMPTY_WASM);

    // These commands go first, since they make the files that other examples read.
    let mut in_order = Vec::from(["solve", "trace", "convert", "bindings"].map(String::from));
    for command in commands(&sandbox) {
        if !in_order.contains(&command) {
            in_order.push(command);
        }
    }
    for command in in_order {
        let help = sandbox.ok(&format!("{command} --help")).out;
        let examples = section(&help, "Examples:");
        assert!(!examples.is_empty(), "{command}");
        let needs_a_window = ["play", "watch", "edit", "host", "join"].contains(&command.as_str());
        for example in examples {
            let line = example
                .replacen("reprise", "\"$0\"", 1)
                .replace(" share ", " share --player player.wasm ")
                .replace("--seconds 5", "--seconds 1");
            let output = Output::of(sandbox.command("sh").args(["-c", &line, REPRISE]));
            if needs_a_window {
                output.exits(2).says("display");
            } else {
                output.exits(0);
            }
        }
    }
}

/// The long flags that a command's help lists.
fn flags(sandbox: &Sandbox, command: &str) -> BTreeSet<String> {
    let help = sandbox.ok(&format!("{command} --help")).out;
    let mut flags = BTreeSet::new();
    for line in help.lines() {
        // An entry is `  -o, --output <FILE>  …`, with spaces in place of any missing short flag.
        if let Some(entry) = line.get("  -o, ".len()..)
            && entry.starts_with("--")
        {
            flags.insert(entry.split(' ').next().unwrap().to_owned());
        }
    }
    flags
}

/// What bash offers when Tab is pressed at the end of a line.
fn completed_by_bash(sandbox: &Sandbox, line: &str) -> BTreeSet<String> {
    let press_tab = r#"
        source completions.bash
        COMP_WORDS=("$@")
        COMP_CWORD=$(($# - 1))
        _reprise reprise "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        echo "${COMPREPLY[@]}"
    "#;
    let mut bash = sandbox.command("bash");
    bash.args(["-c", press_tab, "bash"]).args(line.split(' '));
    let offers = Output::of(&mut bash).exits(0).out;
    offers.split_whitespace().map(String::from).collect()
}

#[test]
fn the_man_page_has_every_command() {
    let sandbox = Sandbox::new();
    let page = sandbox.ok("manual").out;
    for command in commands(&sandbox) {
        let heading = format!(".SS \"reprise {command}\"");
        assert!(page.contains(&heading), "{command}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a recent bash")]
fn bash_completes_every_command_and_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("completions.bash", sandbox.ok("completions bash").out);
    let commands = commands(&sandbox);
    assert!(commands.contains(&"verify".to_owned()), "{commands:?}");
    for command in commands {
        let all_but_a_letter = &command[..command.len() - 1];
        let offers = completed_by_bash(&sandbox, &format!("reprise {all_but_a_letter}"));
        assert!(offers.contains(&command), "{command}: {offers:?}");

        let offers = completed_by_bash(&sandbox, &format!("reprise {command} --"));
        assert_eq!(offers, flags(&sandbox, &command), "{command}");
    }
}

#[test]
fn zsh_and_fish_get_a_rule_for_every_command() {
    let sandbox = Sandbox::new();
    let zsh = sandbox.ok("completions zsh").out;
    let fish = sandbox.ok("completions fish").out;
    for command in commands(&sandbox) {
        assert!(zsh.contains(&format!("\n'{command}:")), "{command}");
        assert!(
            zsh.contains(&format!("({command})\n_arguments")),
            "{command}"
        );
        let fish_rule = format!("\"__fish_reprise_needs_command\" -f -a \"{command}\"");
        assert!(fish.contains(&fish_rule), "{command}");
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
        "completions bash",
        "--help",
    ];
    for line in lines {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.reprise();
        command.args(line.split(' '));
        let output = Output::of(command.stdin(Stdio::null()).stdout(writer));
        assert_eq!(output.code, 0, "{line}");
        assert_eq!(output.err, "", "{line}");
    }
}

#[test]
fn no_color_turns_colour_off() {
    let sandbox = Sandbox::new();
    let is_coloured = |no_color| {
        let mut command = sandbox.reprise();
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        Output::of(command.arg("--help")).out.contains('\x1b')
    };
    assert!(is_coloured(""));
    assert!(!is_coloured("1"));
}
