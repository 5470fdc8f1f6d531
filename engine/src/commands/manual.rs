//! What the command line says about itself: examples, shell completions and the man page.

use clap::Command;
use clap_mangen::Man;

use super::Exit;
use super::shell::print;
use crate::{Error, Result};

/// What follows the program's name. `LEVEL` stands for the game's first level.
const EXAMPLES: &[&str] = &[
    "play LEVEL --record run.replay",
    "play LEVEL --ghost run.replay",
    "watch run.replay",
    "solve LEVEL -o run.replay",
    "solve LEVEL --from run.replay --seconds 5 -o faster.replay",
    "verify run.replay",
    "verify . --json --junit report.xml",
    "state run.replay --tick 30",
    "trace run.replay > run.jsonl",
    "diff run.replay run.jsonl",
    "convert run.replay run.replay.ron",
    "convert run.replay test.replay.ron --link --bare",
    "bless run.replay.ron",
    "render run.replay run.gif --to 120",
    "render run.replay shot.png --tick 30 --scale 3",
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
const MAIN_USES: [&str; 4] = ["play", "watch", "verify", "convert"];

const LAST_SECTIONS: &str = ".SH \"EXIT STATUS\"
0 for yes, 1 for no, and 2 if the job could not be done.
.SH CREDITS
The built-in font is Tiny5, by the Tiny5 Project Authors, under the SIL Open Font License 1.1.";

/// Adds examples to the help of the program, and of each command that has none.
pub(super) fn with_examples(program: Command, first_level: &str) -> Command {
    let name = program.get_name().to_owned();
    let of = |command: String| {
        EXAMPLES
            .iter()
            .filter(move |example| example.split(' ').next() == Some(&command))
    };
    let listed = |examples: Vec<&&str>| {
        let lines = examples
            .iter()
            .map(|example| format!("\n  {name} {}", example.replace("LEVEL", first_level)));
        format!("Examples:{}", lines.collect::<String>())
    };
    let main_uses = MAIN_USES
        .iter()
        .filter_map(|&command| of(command.to_owned()).next())
        .collect();
    program
        .after_help(listed(main_uses))
        .mut_subcommands(|command| {
            let examples: Vec<_> = of(command.get_name().to_owned()).collect();
            if examples.is_empty() {
                command
            } else {
                command.after_help(listed(examples))
            }
        })
}

#[derive(clap::Args)]
pub(super) struct Completions {
    /// The shell to write them for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Result<Exit> {
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        print(String::from_utf8_lossy(&script).trim_end()).map(|_| Exit::Yes)
    }
}

/// One page, with a section for each command.
pub(super) fn print_manual(program: Command) -> Result<Exit> {
    let mut page = Vec::new();
    let mut render = || {
        let man = Man::new(program.clone());
        for section in [
            Man::render_title,
            Man::render_name_section,
            Man::render_synopsis_section,
        ] {
            section(&man, &mut page)?;
        }
        man.render_options_section(&mut page)?;
        page.extend(b".SH COMMANDS\n");
        program
            .get_subcommands()
            .try_for_each(|command| render_command(program.get_name(), command, &mut page))
    };
    render().map_err(Error::new)?;
    page.extend(LAST_SECTIONS.bytes());
    print(String::from_utf8_lossy(&page)).map(|_| Exit::Yes)
}

fn render_command(parent: &str, command: &Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    let (man, mut text) = (
        Man::new(command.clone().bin_name(&name).disable_help_flag(true)),
        Vec::new(),
    );
    for section in [
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&man, &mut text)?;
    }
    // The sections of a command's own page become paragraphs of this one.
    let text = String::from_utf8_lossy(&text);
    let lines = text
        .lines()
        .map(|line| if line.starts_with(".SH") { ".PP" } else { line });
    page.extend(format!(".SS \"{name}\"\n{}\n", lines.collect::<Vec<_>>().join("\n")).bytes());
    if let Some(examples) = command.get_after_help() {
        page.extend(
            format!(
                ".PP\n.nf\n{}\n.fi\n",
                examples.to_string().replace('-', "\\-")
            )
            .bytes(),
        );
    }
    command
        .get_subcommands()
        .try_for_each(|inner| render_command(&name, inner, page))
}
