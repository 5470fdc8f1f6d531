//! A scratch folder to run the real binary in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use reprise::Reprise;
use reprise::engine::replay::Replay;
use reprise::engine::text::Source;
use serde_json::Value;

/// The path of the real binary.
pub const REPRISE: &str = env!("CARGO_BIN_EXE_reprise");
/// The repository's root.
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

pub const FLAT_LEVEL: &str = "(map: [\"P..o......F\", \"###########\"])";
pub const WALK_REPLAY: &str = r#"// Straight there.
(
    level: "flat.ron", // beside this file
    inputs: [(200, [Right])],
)
"#;

/// A limit that is only there to end a hang.
pub const HANG_TIMEOUT: Duration = Duration::from_secs(120);

/// A temporary folder. File names are relative to it, and programs run in it.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// Starts with the level `flat.ron`, and `walk.replay.ron`, which finishes that level.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("flat.ron", FLAT_LEVEL);
        sandbox.write("walk.replay.ron", WALK_REPLAY);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Saves by renaming, as careful editors do.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path("draft"), content).unwrap();
        fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    /// Copies a file of the project into the sandbox.
    pub fn copy_in(&self, project_file: &str, name: &str) {
        self.write(name, fs::read(project_file).unwrap());
    }

    /// A file that cannot be read counts as empty.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The sorted names of what is in a folder. A missing folder counts as empty.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Replaces the first `old` in a file, which has to contain it.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no `{old}`");
        self.write(name, text.replacen(old, new, 1));
    }

    /// A program with no display, whose home is in the sandbox.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("REPRISE_HOME", self.path("home"))
            .env_remove("REPRISE_DATA")
            .env_remove("DISPLAY");
        command
    }

    pub fn reprise(&self) -> Command {
        self.command(REPRISE)
    }

    /// Runs `reprise` with arguments that have spaces between them.
    pub fn run(&self, arguments: &str) -> Output {
        Output::of(self.reprise().args(arguments.split_whitespace()))
    }

    /// Runs `reprise`, which has to succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Output {
        self.run(arguments).exits(0)
    }

    /// What `verify` says of a replay, which has to pass.
    #[track_caller]
    pub fn verdict(&self, replay: &str) -> Value {
        self.ok(&format!("verify --json {replay}")).json()
    }

    /// A replay's holds, such as `30 [Right]`.
    pub fn holds(&self, replay: &str) -> Vec<String> {
        let (replay, _) = Replay::<Reprise>::open(self.path(replay)).unwrap();
        replay
            .inputs()
            .holds()
            .map(|(ticks, frame)| format!("{ticks} {frame}"))
            .collect()
    }

    /// What `verify` says of each recording in the home folder, in order of name. Runs that start
    /// moments apart race for names, so that need not be the order in which they were played.
    pub fn recordings(&self) -> Vec<Value> {
        let mut recordings = self.ok("replays --json").json_lines();
        recordings.sort_by_key(|recording| file_of(recording).replace(".replay", ""));
        recordings
    }
}

/// The exit code, standard output and standard error of a program that has ended.
#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code().expect("no signal should end it"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Output {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Asserts that either stream contains `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no `{text}` in {self:#?}"
        );
        self
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// The path of the replay that a verdict is about.
pub fn file_of(verdict: &Value) -> &str {
    verdict["file"].as_str().unwrap()
}

/// The rows of the map in a level's text.
pub fn map_rows(level: &str) -> Vec<String> {
    let source = Source::new("", level);
    let map = source.root().unwrap().field("map").unwrap();
    map.parse().unwrap()
}

/// Waits for something that another thread or process is doing.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + HANG_TIMEOUT;
    while !has_happened() {
        assert!(Instant::now() < deadline, "it never happened: {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}
