//! A virtual screen, and the real binary running on it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::sandbox::{Output, Sandbox, eventually};

/// Software OpenGL takes all the cores there are, so the games take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    pub sandbox: Sandbox,
    server: Process,
    display: String,
    _turn: MutexGuard<'static, ()>,
}

/// Ended when it is dropped, so that a failing test leaves nothing running.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", "kill -s $0 $1", signal, &self.0.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Returns the exit code.
    pub fn end_with(mut self, signal: &str) -> Option<i32> {
        self.signal(signal);
        self.wait()
    }

    pub fn wait(&mut self) -> Option<i32> {
        eventually("the process ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and(self.0.wait());
    }
}

impl Desktop {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "800x500x24",
            "-noreset",
            "-nolisten",
            "tcp",
        ]);
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("scripts/test installs Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            sandbox: Sandbox::new(),
            server,
            display: format!(":{number}"),
            _turn: turn,
        }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = self.sandbox.command(program);
        command
            .env("DISPLAY", &self.display)
            .env("ALSOFT_DRIVERS", "null")
            .env("LC_ALL", "C.UTF-8");
        command
    }

    /// Runs a tool such as `xdotool`, and returns what it prints.
    pub fn tool(&self, line: &str) -> String {
        let (program, arguments) = line.split_once(' ').unwrap();
        Output::of(self.command(program).args(arguments.split(' ')))
            .exits(0)
            .out
    }

    pub fn start(&self, arguments: &str) -> Process {
        self.start_with(
            self.command(env!("CARGO_BIN_EXE_reprise"))
                .args(arguments.split_whitespace()),
        )
    }

    /// Returns once the window is there. All that the game prints goes to the file `log`.
    pub fn start_with(&self, command: &mut Command) -> Process {
        let log = File::create(self.sandbox.path("log")).unwrap();
        let game = Process(
            command
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        );
        let search = || {
            Output::of(self.command("xdotool").args([
                "search",
                "--onlyvisible",
                "--name",
                "Reprise",
            ]))
        };
        eventually("the window opens", || search().code == 0);
        game
    }

    /// Asks as a window manager does when the close button is clicked.
    pub fn close_window(&self) {
        use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

        let window = self
            .tool("xdotool search --name Reprise")
            .trim()
            .parse()
            .unwrap();
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| {
            connection
                .intern_atom(false, name.as_bytes())
                .unwrap()
                .reply()
                .unwrap()
                .atom
        };
        let message = ClientMessageEvent::new(
            32,
            window,
            atom("WM_PROTOCOLS"),
            [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
        );
        connection
            .send_event(false, window, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    #[track_caller]
    pub fn await_log(&self, text: &str) {
        eventually(text, || self.sandbox.read("log").contains(text));
    }

    /// How many ticks a recording holds so far.
    pub fn ticks_in(&self, replay: &str) -> u64 {
        self.sandbox.run(&format!("verify --json {replay}")).json()["ticks"]
            .as_u64()
            .unwrap_or(0)
    }

    /// Waits until the game has taken in all that came before this call.
    pub fn await_ticks(&self, replay: &str) {
        let now = self.ticks_in(replay);
        eventually("the game goes on", || self.ticks_in(replay) > now + 45);
    }

    /// A recording's holds, without their lengths or the idle ones.
    pub fn holds_in(&self, replay: &str) -> Vec<String> {
        let frames = self
            .sandbox
            .holds(replay)
            .into_iter()
            .map(|hold| hold.split_once(' ').unwrap().1.to_owned());
        frames.filter(|frame| frame != "[]").collect()
    }
}

/// Asked to end, the server removes its socket.
impl Drop for Desktop {
    fn drop(&mut self) {
        self.server.signal("TERM");
        let _ = self.server.0.wait();
    }
}
