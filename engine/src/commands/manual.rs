//! What the command line says about itself: examples, shell completions and the man page.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

use super::Exit;
use super::environment::print;
use crate::{Error, Result};

/// Example arguments for the help. `LEVEL` stands for the game's first level.
const EXAMPLES: &[&str] = &[
    "play LEVEL --record run.replay",
    "play LEVEL --ghost run.replay",
    "watch run.replay",
    "host LEVEL",
    "join 192.168.1.20:7460 --code fox-lamp-owl-river",
    "solve LEVEL -o run.replay",
    "solve LEVEL --from run.replay --seconds 5 -o faster.replay",
    "verify run.replay",
    "verify . --json --junit report.xml",
    "state run.replay --tick 30",
    "trace run.replay > run.jsonl",
    "diff run.replay run.jsonl",
    "compare faster.replay run.replay --plot gap.png",
    "splits LEVEL -o splits.lss",
    "convert run.replay run.replay.ron",
    "convert run.replay test.replay.ron --link --bare",
    "bless run.replay.ron",
    "render run.replay run.gif --to 120",
    "render run.replay shot.png --tick 30 --scale 3",
    "share run.replay -o run.html",
    "share LEVEL --ghost run.replay -o level.html",
    "repair run.replay -o repaired.replay",
    "shrink run.replay --keep finish --seconds 5 -o fewest.replay",
    "fuzz LEVEL --ticks 10000",
    "bindings init --bindings keys.ron",
    "bindings show --bindings keys.ron",
    "check keys.ron",
    "levels --json",
    "replays --level LEVEL --best",
    "completions bash > completions.bash",
    "manual > manual.1",
];
/// The commands whose first example the program's own help shows.
const MAIN_COMMANDS: [&str; 4] = ["play", "watch", "verify", "convert"];

/// The end of the man page, in roff.
const LAST_SECTIONS: &str = ".SH \"EXIT STATUS\"
0 for yes, 1 for no, and 2 if the job could not be done.
.SH CREDITS
The built-in font is Tiny5, by the Tiny5 Project Authors, under the SIL Open Font License 1.1.";

/// Adds examples to the help of the program, and of each command that [`EXAMPLES`] covers.
pub(super) fn with_examples(program: Command, first_level: &str) -> Command {
    let name = program.get_name().to_owned();
    let help_section = |examples: &[&str]| {
        let mut section = "Examples:".to_owned();
        for example in examples {
            section += &format!("\n  {name} {}", example.replace("LEVEL", first_level));
        }
        section
    };
    let main_examples = MAIN_COMMANDS.map(|command| examples_of(command)[0]);
    let program = program.after_help(help_section(&main_examples));
    program.mut_subcommands(|command| {
        let examples = examples_of(command.get_name());
        if examples.is_empty() {
            command
        } else {
            command.after_help(help_section(&examples))
        }
    })
}

fn examples_of(command: &str) -> Vec<&'static str> {
    let mut examples = EXAMPLES.to_vec();
    examples.retain(|example| example.split(' ').next() == Some(command));
    examples
}

#[derive(clap::Args)]
pub(super) struct Completions {
    /// The shell to write them for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Result<Exit> {
        let name = program.get_name().to_owned();
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        print(String::from_utf8_lossy(&script).trim_end())?;
        Ok(Exit::Yes)
    }
}

/// Prints one man page, with a section for each command.
pub(super) fn print_manual(program: Command) -> Result<Exit> {
    let page = render_manual(&program).map_err(Error::new)?;
    print(String::from_utf8_lossy(&page))?;
    Ok(Exit::Yes)
}

fn render_manual(program: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let man = Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    page.extend(b".SH SYNOPSIS\n");
    render_usage(program.clone(), &mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(b".SH COMMANDS\n");
    for command in program.get_subcommands() {
        render_command(program.get_name(), command, &mut page)?;
    }
    page.extend(LAST_SECTIONS.bytes());
    Ok(page)
}

/// Adds the usage as `--help` has it, because `clap_mangen`'s leaves out the flags' values.
fn render_usage(mut command: Command, page: &mut Vec<u8>) -> io::Result<()> {
    let usage = command.render_usage().to_string().replace('-', "\\-");
    writeln!(page, "\\fB{}\\fR", usage.trim_start_matches("Usage: "))
}

/// Adds a subsection for a command, and then one for each of its own subcommands.
fn render_command(parent_name: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let name = format!("{parent_name} {}", command.get_name());
    let named = command.clone().bin_name(&name).disable_help_flag(true);
    let man = Man::new(named.clone());
    let mut own_page = Vec::new();
    render_usage(named, &mut own_page)?;
    man.render_description_section(&mut own_page)?;
    man.render_options_section(&mut own_page)?;

    writeln!(page, ".SS \"{name}\"")?;
    for line in String::from_utf8_lossy(&own_page).lines() {
        // The sections of a command's own page become paragraphs of this one.
        let line = if line.starts_with(".SH") { ".PP" } else { line };
        writeln!(page, "{line}")?;
    }
    if let Some(examples) = command.get_after_help() {
        let examples = examples.to_string().replace('-', "\\-");
        writeln!(page, ".PP\n.nf\n{examples}\n.fi")?;
    }
    for subcommand in command.get_subcommands() {
        render_command(&name, subcommand, page)?;
    }
    Ok(())
}
