//! Finds where two runs diverge. Each may be a replay, or a trace that another build printed.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use super::{ReplayFile, Verdict, differences};
use crate::files::{self, Data, MAX_FILE_BYTES};
use crate::sim::{Description, Run, Simulation};
use crate::text::Source;
use crate::wording::printable;
use crate::{Error, Result};

/// How the first line of a trace starts.
const TRACE_START: &str = "{\"tick\"";

/// The states of one run, a tick at a time.
pub(crate) enum Timeline<S: Simulation> {
    Replay {
        opened: Box<ReplayFile<S>>,
        run: Box<Run<S>>,
    },
    Trace(Trace),
}

impl<S: Simulation> Timeline<S> {
    /// Opens a replay or a trace at tick 0.
    ///
    /// A replay comes with its verdict, because it can be played even if it does not verify.
    pub fn open(path: &Path, data: &Data) -> Result<(Self, Option<Verdict>)> {
        let read_error = |error| Error::io("read the file", path, &error);
        let mut file = BufReader::new(files::open(path)?);
        let first_bytes = file.fill_buf().map_err(read_error)?;
        if first_bytes.starts_with(TRACE_START.as_bytes()) {
            let trace = Trace::start(path, Box::new(file))?;
            return Ok((Self::Trace(trace), None));
        }

        // A trace in another encoding than plain UTF-8 has to be decoded as a whole.
        let bytes = files::read_all(file, path)?;
        if let Ok(source) = Source::decode("", bytes.clone())
            && source.text().starts_with(TRACE_START)
        {
            let text = Cursor::new(source.text().to_owned());
            let trace = Trace::start(path, Box::new(text))?;
            return Ok((Self::Trace(trace), None));
        }

        let opened = Box::new(ReplayFile::decode(path, bytes)?);
        let (verdict, _, setup) = opened.verify_as_recorded(data, |_| {})?;
        let run = Box::new(Run::new(&setup));
        Ok((Self::Replay { opened, run }, Some(verdict)))
    }

    /// Moves to the next tick. Returns `false` if there is none.
    fn advance(&mut self) -> Result<bool> {
        match self {
            Self::Replay { opened, run } => Ok(opened.replay.inputs.play_next(run)),
            Self::Trace(trace) => trace.advance(),
        }
    }

    fn tick(&self) -> u32 {
        match self {
            Self::Replay { run, .. } => run.state().tick(),
            Self::Trace(trace) => trace.current.as_ref().map_or(0, |state| state.tick),
        }
    }

    fn describe(&self) -> Description {
        match self {
            Self::Replay { run, .. } => run.state().describe(),
            Self::Trace(trace) => {
                let current = trace.current.as_deref().cloned();
                current.expect("a trace's first line is read as it is opened")
            }
        }
    }

    /// Whether both are replays in equal states, which is far quicker to find than descriptions.
    fn has_same_state(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Replay { run, .. }, Self::Replay { run: other, .. }) => {
                run.state() == other.state()
            }
            _ => false,
        }
    }
}

/// A file with a line of JSON for each tick. It is streamed, so the size limit is for each line.
pub(crate) struct Trace {
    file_name: String,
    reader: Box<dyn BufRead>,
    line_number: usize,
    /// The state on the last line that was read.
    current: Option<Box<Description>>,
}

impl Trace {
    fn start(path: &Path, reader: Box<dyn BufRead>) -> Result<Self> {
        let mut trace = Self {
            file_name: path.display().to_string(),
            reader,
            line_number: 0,
            current: None,
        };
        trace.advance()?;
        Ok(trace)
    }

    /// Reads the next state. Returns `false` at the end of the file.
    fn advance(&mut self) -> Result<bool> {
        let Some(line) = self.next_nonblank_line()? else {
            return Ok(false);
        };
        let state = serde_json::from_str(&line).map_err(|error| {
            let place = format!("{}:{}:{}", self.file_name, self.line_number, error.column());
            Error::new("this is not a whole line of a trace")
                .in_file(place)
                .unusable()
        })?;
        self.current = Some(state);
        Ok(true)
    }

    fn next_nonblank_line(&mut self) -> Result<Option<String>> {
        let mut line = String::new();
        while line.trim().is_empty() {
            line.clear();
            self.line_number += 1;
            let mut limited = self.reader.by_ref().take(MAX_FILE_BYTES as u64 + 1);
            let read_bytes = limited
                .read_line(&mut line)
                .map_err(|error| Error::io("read the file", Path::new(&self.file_name), &error))?;
            if read_bytes == 0 {
                return Ok(None);
            }
            if line.len() > MAX_FILE_BYTES {
                let place = format!("{}:{}", self.file_name, self.line_number);
                return Err(files::too_large_error().in_file(place));
            }
        }
        Ok(Some(line))
    }
}

/// Says where two replays or traces first differ, as the command `diff` does.
///
/// There is a line for each field that differs on that tick, and none if the runs always agree.
///
/// # Errors
/// If a file cannot be played at all.
///
/// ```
/// # use reprise_engine::example::Walk;
/// # let folder = tempfile::tempdir().unwrap();
/// # let [one, other] = ["a.replay.ron", "b.replay.ron"].map(|name| folder.path().join(name));
/// std::fs::write(&one, r#"(level: "meadow", inputs: [(9, [Right])])"#).unwrap();
/// std::fs::write(&other, r#"(level: "meadow", inputs: [(4, [Right]), (5, [])])"#).unwrap();
/// assert_eq!(reprise_engine::replay::diff::<Walk>(one, other)?[0], "tick 5, globals: 5 → 4");
/// # Ok::<(), reprise_engine::Error>(())
/// ```
pub fn diff<S: Simulation>(one: impl AsRef<Path>, other: impl AsRef<Path>) -> Result<Vec<String>> {
    let data = Data::new(S::files());
    let (one, _) = Timeline::<S>::open(one.as_ref(), &data)?;
    let (other, _) = Timeline::<S>::open(other.as_ref(), &data)?;
    diff_timelines(one, other)
}

/// Describes where two runs first differ, a line for each difference. Empty if they always agree.
pub(crate) fn diff_timelines<S: Simulation>(
    mut first: Timeline<S>,
    mut second: Timeline<S>,
) -> Result<Vec<String>> {
    // The trace that a desync leaves starts in the middle of its run.
    while first.tick() < second.tick() && first.advance()? {}
    while second.tick() < first.tick() && second.advance()? {}

    let mut lines = Vec::new();
    let mut input_difference = None;
    loop {
        if !first.has_same_state(&second) {
            let one = first.describe();
            let other = second.describe();
            if input_difference.is_none() && one.input != other.input {
                let line = format!("tick {}, input: {} → {}", one.tick, one.input, other.input);
                input_difference = Some(printable(&line));
            }
            for difference in differences(&one, &other) {
                lines.push(format!("tick {}, {difference}", one.tick));
            }
            if !lines.is_empty() {
                break;
            }
        }
        let (ended, longer) = match (first.advance()?, second.advance()?) {
            (true, true) => continue,
            (false, false) => break,
            (false, true) => (&first, "second"),
            (true, false) => (&second, "first"),
        };
        let tick = ended.describe().tick.saturating_add(1);
        lines.push(format!(
            "tick {tick}, only the {longer} run goes on this far"
        ));
        break;
    }
    // Inputs may differ long before that has an effect. The user asked for the effect, so the
    // inputs come last.
    lines.extend(input_difference);
    Ok(lines)
}
