//! A virtual screen, and the real binary running on it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use x11rb::rust_connection::RustConnection;

use crate::sandbox::{Output, REPRISE, Sandbox, eventually};

/// Software OpenGL takes all the cores there are, so the games take turns.
static TURN: Mutex<()> = Mutex::new(());

/// An Xvfb server of its own, with a sandbox in which programs run.
pub struct Desktop {
    pub sandbox: Sandbox,
    server: Process,
    display: String,
    _turn: Option<MutexGuard<'static, ()>>,
}

/// A child that is killed when it is dropped, so that a failing test leaves nothing running.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: &str) {
        let mut kill = Command::new("sh");
        kill.args(["-c", "kill -s $0 $1", signal, &self.0.id().to_string()]);
        assert!(kill.status().unwrap().success());
    }

    /// Sends a signal and waits. Returns the exit code, or `None` if the signal killed the process.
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
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_server_options(&[])
    }

    pub fn with_server_options(options: &[&str]) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self::open(options, Some(turn))
    }

    /// A second desktop, in this one's turn.
    pub fn another(&self) -> Self {
        Self::open(&[], None)
    }

    fn open(options: &[&str], turn: Option<MutexGuard<'static, ()>>) -> Self {
        let child = Command::new("Xvfb")
            .args(["-displayfd", "1"])
            .args(["-screen", "0", "800x500x24"])
            .args(["-noreset", "-nolisten", "tcp"])
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/test installs Xvfb");
        let mut server = Process(child);
        // The server chooses a free display, and prints its number.
        let stdout = BufReader::new(server.0.stdout.take().unwrap());
        let number = stdout.lines().next().unwrap().unwrap();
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

    /// Runs a tool such as `xdotool`, with arguments that have spaces between them.
    pub fn try_tool(&self, line: &str) -> Output {
        let (program, arguments) = line.split_once(' ').unwrap();
        Output::of(self.command(program).args(arguments.split(' ')))
    }

    /// Runs a tool, which has to succeed, and returns what it prints.
    pub fn tool(&self, line: &str) -> String {
        self.try_tool(line).exits(0).out
    }

    /// The id of the game's window.
    pub fn window_id(&self) -> u32 {
        let id = self.tool("xdotool search --name Reprise");
        id.trim().parse().unwrap()
    }

    /// Starts the game with these arguments.
    pub fn start(&self, arguments: &str) -> Process {
        self.start_with(self.command(REPRISE).args(arguments.split_whitespace()))
    }

    /// Returns once the window is there. All that the game prints goes to the file `log`.
    pub fn start_with(&self, command: &mut Command) -> Process {
        let log = File::create(self.sandbox.path("log")).unwrap();
        command.stdout(log.try_clone().unwrap()).stderr(log);
        let game = Process(command.spawn().unwrap());
        let search = "xdotool search --onlyvisible --name Reprise";
        eventually("the window opens", || self.try_tool(search).code == 0);
        game
    }

    pub fn connect(&self) -> RustConnection {
        x11rb::connect(Some(&self.display)).unwrap().0
    }

    /// Asks the window to close, as a window manager does when the close button is clicked.
    pub fn close_window(&self) {
        use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

        let window = self.window_id();
        let connection = self.connect();
        let atom = |name: &str| {
            let request = connection.intern_atom(false, name.as_bytes()).unwrap();
            request.reply().unwrap().atom
        };
        let protocols = atom("WM_PROTOCOLS");
        let data = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, window, protocols, data);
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
        let verdict = self.sandbox.run(&format!("verify --json {replay}")).json();
        verdict["ticks"].as_u64().unwrap_or(0)
    }

    /// Waits until a recording has grown enough to hold all the input that came before this call.
    pub fn await_ticks(&self, replay: &str) {
        let now = self.ticks_in(replay);
        eventually("the game goes on", || self.ticks_in(replay) > now + 45);
    }

    /// A recording's holds, without their lengths or the idle ones.
    pub fn holds_in(&self, replay: &str) -> Vec<String> {
        self.sandbox
            .holds(replay)
            .iter()
            .map(|hold| hold.split_once(' ').unwrap().1.to_owned())
            .filter(|frame| frame != "[]")
            .collect()
    }
}

/// Ends the server with TERM, since a kill would leave its socket behind.
impl Drop for Desktop {
    fn drop(&mut self) {
        self.server.signal("TERM");
        let _ = self.server.0.wait();
    }
}
