//! Plays the same ticks in another process, which has other addresses, hash seeds and times.
//!
//! That process is this program again. It gets as far as the same call, and answers in a file.

use std::any::type_name;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{env, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Hashes, Order, Place, events_of, hash_with_events, play_at_random};
use crate::files::{self, write_atomically};
use crate::replay::differences;
use crate::sim::{Description, Simulation};
use crate::{Error, Result};

const REQUEST_VARIABLE: &str = "REPRISE_DETERMINISM_REQUEST";

#[derive(Serialize, Deserialize)]
struct Request {
    /// The game's type, since one test may check several.
    game: String,
    /// Which of the visited states to describe. With `None`, the answer is every hash.
    place: Option<Place>,
    answer: PathBuf,
}

/// In the second process, answers and exits. Returns `None` in the first.
pub(super) fn serve_if_asked<S: Simulation>() -> Option<Result<()>> {
    let request: Request = serde_json::from_str(&env::var(REQUEST_VARIABLE).ok()?).ok()?;
    if request.game != type_name::<S>() {
        return Some(Ok(()));
    }
    let mut hashes = Hashes::new();
    let mut description = None;
    let played = play_at_random::<S>(Order::Backwards, &mut |place, _, run| {
        if request.place == Some(place) {
            description = Some(json!((run.state().describe(), events_of(run))));
        }
        hashes.push((place, hash_with_events(run)));
        Ok(())
    });
    let answer = description.unwrap_or_else(|| json!(hashes)).to_string();
    match played.and_then(|()| write_atomically(&request.answer, answer.as_bytes())) {
        Ok(()) => std::process::exit(0),
        Err(error) => Some(Err(error)),
    }
}

/// Fails, with the first field that differs, unless a second process reaches these hashes.
pub(super) fn compare<S: Simulation>(hashes: &Hashes) -> Result<()> {
    let other_hashes = BTreeSet::from_iter(ask::<S, Hashes>(None)?);
    let Some(&(wrong_place, _)) = hashes.iter().find(|hash| !other_hashes.contains(hash)) else {
        return Ok(());
    };
    let (other, other_events): (Description, String) = ask::<S, _>(Some(wrong_place))?;
    play_at_random::<S>(Order::Forwards, &mut |place, _, run| {
        if place != wrong_place {
            return Ok(());
        }
        let events = events_of(run);
        let difference = match differences(&run.state().describe(), &other)
            .into_iter()
            .next()
        {
            Some(difference) => difference,
            None if events != other_events => format!("events: {events} → {other_events}"),
            None => "in the state or the events, but not every time".to_owned(),
        };
        let error = Error::new(format_args!(
            "a second process plays otherwise ({difference})"
        ));
        Err(error.help("a rule reads a clock, an address, a static or a hash map's order"))
    })?;
    Err(Error::new(
        "two runs of the same inputs have different lengths",
    ))
}

fn ask<S: Simulation, T: DeserializeOwned>(place: Option<Place>) -> Result<T> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(format_args!("the second process gave no answer: {cause}")).unusable()
    };
    let folder = tempfile::tempdir().map_err(|error| failed(&error))?;
    let request = Request {
        game: type_name::<S>().to_owned(),
        place,
        answer: folder.path().join("answer.json"),
    };
    let mut command = Command::new(env::current_exe().map_err(|error| failed(&error))?);
    match thread::current().name() {
        // Rust's test harness names each thread after its test.
        Some(test) if test != "main" => command.args([test, "--exact", "--include-ignored"]),
        _ => command.args(env::args_os().skip(1)),
    };
    command.env(REQUEST_VARIABLE, json!(request).to_string());
    let output = command.output().map_err(|error| failed(&error))?;
    let answer = files::read(&request.answer).map_err(|_| {
        failed(&output.status)
            .help("call this from the thread of a test, and do nothing else there")
    })?;
    serde_json::from_slice(&answer).map_err(|error| failed(&error))
}
