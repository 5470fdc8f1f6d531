//! Printing. The terminal belongs to the command line: in a test or another program, the application keeps quiet.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;

static IS_OURS: AtomicBool = AtomicBool::new(false);

pub(crate) fn claim_terminal() {
    IS_OURS.store(true, Ordering::Relaxed);
}

/// Prints a message on standard error.
pub(crate) fn say(message: impl Display) {
    write_line(io::stderr(), message);
}

/// Prints a result on standard output.
pub(crate) fn announce(result: impl Display) {
    write_line(io::stdout(), result);
}

#[doc(hidden)]
pub fn print_error(label: &str, error: &Error) {
    say(error.render(label));
}

/// In one write, so that threads do not mix their lines. A closed terminal is no reason to stop the game.
fn write_line(mut stream: impl Write, line: impl Display) {
    if IS_OURS.load(Ordering::Relaxed) {
        let _ = stream.write_all(format!("{line}\n").as_bytes());
    }
}
