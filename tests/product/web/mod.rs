//! The web page, in a real browser with real input events.

mod browser;
mod devices;
mod examples;
mod keeping;
mod packs;
mod runs;
mod safety;

use browser::{Browser, reprise_wasm};
use serde_json::Value;

use crate::sandbox::{Output, Sandbox};

/// It waits for two seconds at the start, so it is easy to beat.
const SLOW_REPLAY: &str = r#"(level: "flat.ron", inputs: [(120, []), (200, [Right])])"#;

/// Writes `page.html`. `thing` is the arguments that say what of, or none for the whole game.
fn share(sandbox: &Sandbox, thing: &str) {
    let mut command = sandbox.reprise();
    command.args(["share", "-o", "page.html", "--player"]);
    Output::of(command.arg(reprise_wasm()).args(thing.split_whitespace())).exits(0);
}

/// Makes a page, and opens it in a new browser.
fn open(sandbox: &Sandbox, thing: &str) -> Browser {
    open_with(sandbox, thing, "")
}

/// Like [`open`], with a script that runs before the page's own.
fn open_with(sandbox: &Sandbox, thing: &str, script: &str) -> Browser {
    share(sandbox, thing);
    let mut browser = Browser::new();
    browser.inject(script);
    browser.open(&sandbox.path("page.html"));
    browser
}

impl Browser {
    /// Waits until the page's clock has got to a time, and then for it to stand still.
    fn until_the_run_ends(&mut self) {
        self.until("time.textContent > '0:01'");
        self.until(
            "new Promise((done) => {
                const before = time.textContent;
                setTimeout(() => done(time.textContent === before), 500);
            })",
        );
    }

    /// Waits until the controls of this context are the ones in effect.
    #[track_caller]
    fn until_in(&mut self, context: &str) {
        let names = "[...document.querySelectorAll('summary')].map((name) => name.textContent)";
        self.until(&format!("{names}.at(-2) === {context:?}"));
    }

    /// Presses Download run, and returns the native verdict on the file, which is `got.replay`.
    fn download_run(&mut self, sandbox: &Sandbox) -> Value {
        self.click("#download-run");
        sandbox.write("got.replay", self.download().1);
        sandbox.verdict("got.replay")
    }

    /// The errors that the browser has logged, such as uncaught exceptions and blocked requests.
    fn errors(&mut self) -> Vec<String> {
        self.frames(1);
        let is_error = |event: &&Value| {
            event["method"] == "Runtime.exceptionThrown"
                || event["params"]["entry"]["level"] == "error"
        };
        let errors = self.events.iter().filter(is_error);
        errors.map(Value::to_string).collect()
    }
}
