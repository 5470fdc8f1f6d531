//! A real Chromium, driven through the DevTools protocol over a pipe. The benchmark uses it too.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A limit that is only there to end a hang.
const HANG_TIMEOUT: Duration = Duration::from_secs(120);
const FLAGS: [&str; 13] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    // Chromium's own pages, which no test sees, would be a quarter of the work.
    "--no-startup-window",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// Builds a game's wasm if it is out of date, and returns its path.
pub fn build_wasm(game: &str) -> PathBuf {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/lib/build-wasm");
    let output = Command::new(script).arg(game).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

pub fn reprise_wasm() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| build_wasm("reprise"))
}

/// A browser with one tab, an empty store, and a folder for downloads.
pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    /// The events that have come while a reply was awaited.
    pub events: VecDeque<Value>,
    session: Option<String>,
    last_id: u64,
    folder: TempDir,
}

impl Browser {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let program = std::env::var("CHROMIUM").unwrap_or_else(|_| "chromium".to_owned());
        // Chromium talks on descriptors 3 and 4.
        let mut command = Command::new("sh");
        command
            .args([
                "-c",
                r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#,
            ])
            .arg(program)
            .args(FLAGS)
            .arg(format!(
                "--user-data-dir={}/profile",
                folder.path().display()
            ));
        let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
        if is_root {
            command.arg("--no-sandbox");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();

        let replies = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            for message in replies.split(0).map_while(Result::ok) {
                let _ = sender.send(serde_json::from_slice(&message).unwrap());
            }
        });
        let mut browser = Self {
            process,
            messages,
            events: VecDeque::new(),
            session: None,
            last_id: 0,
            folder,
        };
        browser.open_tab();
        browser
    }

    fn open_tab(&mut self) {
        let downloads = json!({
            "behavior": "allowAndName",
            "downloadPath": self.folder.path(),
            "eventsEnabled": true,
        });
        self.call("Browser.setDownloadBehavior", downloads);
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        let session = self.call("Target.attachToTarget", attach);
        self.session = session["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.set_screen(1280, 740, 1);
    }

    /// The size is in CSS pixels, and `ratio` is the screen's pixels to one of those.
    pub fn set_screen(&mut self, width: u32, height: u32, ratio: u32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = json!(session);
        }
        let pipe = self.process.stdin.as_mut().unwrap();
        pipe.write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push_back(message);
        }
    }

    #[track_caller]
    fn receive(&self) -> Value {
        let message = self.messages.recv_timeout(HANG_TIMEOUT);
        message.expect("Chromium should be installed, and answer")
    }

    /// Takes the first event that matches, and waits for one if need be.
    #[track_caller]
    fn take_event(&mut self, matches: impl Fn(&Value) -> bool) -> Value {
        while !self.events.iter().any(&matches) {
            self.events.push_back(self.receive());
        }
        let index = self.events.iter().position(matches).unwrap();
        self.events.remove(index).unwrap()
    }

    /// Has a script run before those of each page that is opened from now on.
    pub fn inject(&mut self, source: &str) {
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": source}),
        );
    }

    /// Loads a page, whether or not its game starts.
    pub fn load(&mut self, url: &str) {
        let is_loaded = |event: &Value| event["method"] == "Page.loadEventFired";
        self.events.retain(|event| !is_loaded(event));
        self.call("Page.navigate", json!({"url": url}));
        self.take_event(is_loaded);
    }

    /// Opens a page from the disk, and waits for its first frame.
    #[track_caller]
    pub fn open(&mut self, page: &Path) {
        self.load(&format!("file://{}", page.display()));
        self.until("performance.getEntriesByName('first frame').length > 0");
    }

    /// The value of a JavaScript expression. A promise is awaited.
    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// Waits until a JavaScript expression is true.
    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let deadline = Instant::now() + HANG_TIMEOUT;
        while self.eval(&format!("Promise.resolve({condition}).then(Boolean)")) != true {
            let has_crashed = self.eval("/crashed/.test(window.problem?.textContent)") == true;
            if has_crashed || Instant::now() > deadline {
                let page = self.eval("document.getElementById('first-screen')?.innerText");
                panic!("it never happened: {condition}\nThe page says: {page}");
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until the page has drawn so many frames.
    pub fn frames(&mut self, count: u32) {
        let wait = "await new Promise(requestAnimationFrame)";
        self.eval(&format!(
            "(async () => {{ for (let i = 0; i < {count}; i++) {wait}; }})()"
        ));
    }

    /// Presses or releases a key by its position, such as `KeyD`, with the label of a US layout.
    pub fn key(&mut self, code: &str, is_down: bool) {
        let label = match code.strip_prefix("Key") {
            Some(letter) => letter.to_lowercase(),
            None => code.replace("Space", " "),
        };
        self.labelled_key(code, &label, is_down);
    }

    pub fn labelled_key(&mut self, code: &str, label: &str, is_down: bool) {
        // Chromium scrolls and moves the focus by these numbers.
        let legacy_code = match code {
            "Tab" => 9,
            "Enter" => 13,
            "Space" => 32,
            "PageDown" => 34,
            "End" => 35,
            "ArrowDown" => 40,
            _ => 0,
        };
        let text = match label {
            "Enter" => "\r",
            _ if label.chars().count() == 1 => label,
            _ => "",
        };
        let event = json!({
            "type": if is_down { "keyDown" } else { "keyUp" },
            "code": code,
            "key": label,
            "text": text,
            "windowsVirtualKeyCode": legacy_code,
        });
        self.call("Input.dispatchKeyEvent", event);
    }

    pub fn tap(&mut self, codes: &[&str]) {
        for code in codes {
            self.key(code, true);
            self.key(code, false);
            self.frames(4);
        }
    }

    /// The place that is these fractions of the way across and down an element.
    pub fn place_in(&mut self, selector: &str, across: f64, down: f64) -> Value {
        self.eval(&format!(
            "{{ const target = document.querySelector({selector:?});
               target.scrollIntoView({{ block: 'nearest' }});
               const box = target.getBoundingClientRect();
               ({{ x: box.x + box.width * {across}, y: box.y + box.height * {down} }}) }}"
        ))
    }

    pub fn click_at(&mut self, place: &Value) {
        for (kind, buttons) in [("mouseMoved", 0), ("mousePressed", 1), ("mouseReleased", 0)] {
            let button = if kind == "mouseMoved" { "none" } else { "left" };
            let event = json!({
                "type": kind, "x": place["x"], "y": place["y"],
                "button": button, "buttons": buttons, "clickCount": 1,
            });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn click(&mut self, selector: &str) {
        let middle = self.place_in(selector, 0.5, 0.5);
        self.click_at(&middle);
    }

    /// Drags files onto the page, and waits for it to say what came of that.
    pub fn drop_files(&mut self, files: &[PathBuf]) -> String {
        self.eval("document.getElementById('status').textContent = ''");
        let data = json!({"items": [], "files": files, "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({"type": kind, "x": 200, "y": 200, "data": data});
            self.call("Input.dispatchDragEvent", event);
        }
        self.until("document.getElementById('status').textContent");
        self.text("#status")
    }

    /// Waits for a download, and returns its name and its bytes.
    #[track_caller]
    pub fn download(&mut self) -> (String, Vec<u8>) {
        let begun = self.take_event(|event| event["method"] == "Browser.downloadWillBegin");
        let id = &begun["params"]["guid"];
        self.take_event(|event| {
            event["params"]["guid"] == *id && event["params"]["state"] == "completed"
        });
        let name = begun["params"]["suggestedFilename"].as_str().unwrap();
        let bytes = std::fs::read(self.folder.path().join(id.as_str().unwrap()));
        (name.to_owned(), bytes.unwrap())
    }

    #[track_caller]
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).textContent"));
        text.as_str().unwrap().to_owned()
    }

    /// Waits for the page to verify its run, and returns the verdict.
    #[track_caller]
    pub fn verdict(&mut self) -> Value {
        self.until("verdict.dataset.json");
        self.eval("JSON.parse(verdict.dataset.json)")
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends, with all of its processes, once its pipe is closed.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
