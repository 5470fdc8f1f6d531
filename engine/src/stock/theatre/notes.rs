//! A run's markers and branches, and the dialogs about them.
//!
//! They are kept in the user's folder under a hash of the run's inputs. They follow a renamed file,
//! and making one changes no recording.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{GameAction, Watch};
use crate::app::{Context, Next, Persistent, Saved};
use crate::replay::{Inputs, Playback};
use crate::sim::{Action, Frame, PlayerInput, TICKS_PER_SECOND, clock};
use crate::stock::{Ghost, View};
use crate::ui::{Mailbox, NameDialog, Question};
use crate::wording::printable;

const MAX_NAME_CHARS: usize = 40;

/// Each marker's name, by its tick.
pub(super) type Markers = BTreeMap<u32, String>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    format: u32,
    markers: Markers,
    branches: BTreeMap<String, Branch>,
}

/// Other inputs for the same setup.
#[derive(Clone, Serialize, Deserialize)]
struct Branch {
    finish_tick: Option<u32>,
    /// Each hold's length, and each player's input.
    holds: Vec<(u32, Vec<PlayerInput>)>,
}

impl Default for Stored {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            markers: Markers::new(),
            branches: BTreeMap::new(),
        }
    }
}

impl Persistent for Stored {
    const FORMAT: u32 = 1;
}

impl Branch {
    fn new<A: Action>(inputs: &Inputs<A>, finish_tick: Option<u32>) -> Self {
        let holds = inputs.holds();
        let holds =
            holds.map(|(ticks, frame)| (ticks, frame.inputs()[..frame.player_count()].to_vec()));
        Self {
            finish_tick,
            holds: holds.collect(),
        }
    }

    fn inputs<A: Action>(&self) -> Inputs<A> {
        let holds = self.holds.iter();
        Inputs::from_holds(holds.map(|(ticks, inputs)| (*ticks, Frame::from_unchecked(inputs))))
    }

    fn outcome(&self) -> String {
        self.finish_tick.map_or("no finish".to_owned(), clock)
    }
}

#[derive(Default)]
pub(super) struct Notes {
    /// The hash of the run, and its file. It is `None` until the scene is loaded.
    file: Option<(u64, Saved<Stored>)>,
    answers: Mailbox<Answer>,
}

enum Answer {
    Marker(u32, String),
    GoTo(u32),
    NameBranch,
    KeepBranch(String),
    AskAbout(String),
    Switch(String),
    Compare(String),
    Delete(String),
}

impl Notes {
    /// Opens the notes of a run. Any that were open go along, as the run is a new version of theirs.
    pub fn follow<A: Action>(&mut self, inputs: &Inputs<A>, cx: &Context) {
        let hash = inputs.hash();
        if self
            .file
            .as_ref()
            .is_some_and(|(old_hash, _)| *old_hash == hash)
        {
            return;
        }
        let saved = Saved::open(cx.folders.home.roll_notes(hash), &cx.notices.notifier);
        if let Some((_, old)) = self.file.replace((hash, saved))
            && (!old.markers.is_empty() || !old.branches.is_empty())
        {
            let old = Stored::clone(&old);
            self.change(cx, move |notes| {
                notes.markers.extend(old.markers.clone());
                notes.branches.extend(old.branches.clone());
            });
        }
    }

    pub fn markers(&self) -> &Markers {
        const NONE: &Markers = &Markers::new();
        self.file.as_ref().map_or(NONE, |(_, notes)| &notes.markers)
    }

    fn branches(&self) -> impl Iterator<Item = (&String, &Branch)> {
        self.file.iter().flat_map(|(_, notes)| &notes.branches)
    }

    fn branch(&self, name: &str) -> Option<&Branch> {
        self.file.as_ref()?.1.branches.get(name)
    }

    fn change(&mut self, cx: &Context, change: impl Fn(&mut Stored) + Send + 'static) {
        if let Some((_, saved)) = &mut self.file {
            cx.change_saved(saved, change);
        }
    }

    /// Asks for text, which `answer` turns into a message or refuses.
    fn ask(
        &self,
        [heading, note]: [&'static str; 2],
        text: &str,
        answer: impl Fn(&str) -> Result<Answer, &'static str> + 'static,
    ) -> Next {
        let sender = self.answers.sender.clone();
        NameDialog::ask_for_text(heading, note, text, move |text| {
            if text.chars().count() > MAX_NAME_CHARS {
                return Err("This is too long");
            }
            sender.send(answer(text)?);
            Ok(())
        })
    }

    pub fn ask_for_marker(&self, tick: u32) -> Next {
        let old_name = self.markers().get(&tick).map_or("", String::as_str);
        let words = ["Marker", "Name this moment. With no name, the marker goes."];
        self.ask(words, old_name, move |name| {
            Ok(Answer::Marker(tick, name.to_owned()))
        })
    }

    pub fn ask_where_to_go(&self) -> Next {
        let markers = self.markers().clone();
        let words = [
            "Go to",
            "A tick such as 750, a time such as 0:12.5, or a marker",
        ];
        self.ask(words, "", move |text| {
            let tick = parse_moment(text, &markers).ok_or("That is no tick, time or marker")?;
            Ok(Answer::GoTo(tick))
        })
    }

    pub fn ask_about_branches(&self) -> Next {
        let mut answers = vec![("Keep this as a branch".to_owned(), Answer::NameBranch)];
        for (name, branch) in self.branches() {
            let label = printable(&format!("{name}:  {}", branch.outcome()));
            answers.push((label, Answer::AskAbout(name.clone())));
        }
        let lines = vec!["A branch is a version of the inputs to come back to.".to_owned()];
        Question::new("Branches", lines, answers, &self.answers.sender).ask()
    }

    fn ask_for_branch_name(&self) -> Next {
        let taken: Vec<String> = self.branches().map(|(name, _)| name.clone()).collect();
        let mut names = (1..).map(|number| format!("Branch {number}"));
        let offered = names.find(|name| !taken.contains(name)).unwrap_or_default();
        let words = ["New branch", "It keeps the inputs as they are now."];
        self.ask(words, &offered, move |name| match name {
            "" => Err("Type a name"),
            _ if taken.iter().any(|other| other == name) => Err("Another branch has this name"),
            _ => Ok(Answer::KeepBranch(name.to_owned())),
        })
    }

    fn ask_about_branch(&self, name: String) -> Option<Next> {
        let lines = vec![printable(&format!(
            "{name}:  {}",
            self.branch(&name)?.outcome()
        ))];
        let answers = vec![
            ("Switch to it", Answer::Switch(name.clone())),
            ("Compare with it", Answer::Compare(name.clone())),
            ("Delete it", Answer::Delete(name)),
        ];
        Some(Question::new("Branch", lines, answers, &self.answers.sender).ask())
    }
}

impl<V: View> Watch<V> {
    /// Acts on a dialog's answer, which may lead to another dialog.
    pub(super) fn update_notes(&mut self, cx: &mut Context) -> Option<Next> {
        match self.notes.answers.receive()? {
            Answer::Marker(tick, name) => self.notes.change(cx, move |notes| {
                notes.markers.insert(tick, name.clone());
                notes.markers.retain(|_, name| !name.is_empty());
            }),
            Answer::GoTo(tick) => self.go_to(tick, cx),
            Answer::NameBranch => return Some(self.notes.ask_for_branch_name()),
            Answer::KeepBranch(name) => {
                let playback = &self.viewer.playback;
                let branch = Branch::new(playback.inputs(), playback.finish_tick());
                self.notes.change(cx, move |notes| {
                    notes.branches.insert(name.clone(), branch.clone());
                });
            }
            Answer::AskAbout(name) => return self.notes.ask_about_branch(name),
            Answer::Switch(name) => {
                let inputs: Inputs<GameAction<V>> = self.notes.branch(&name)?.inputs();
                self.edit_in_one_step(inputs, self.position(), cx);
            }
            Answer::Compare(name) => {
                let playback =
                    Playback::of_inputs(self.notes.branch(&name)?.inputs(), &self.loaded.setup);
                self.pin_rival(Ghost::new(&name, playback));
            }
            Answer::Delete(name) => self.notes.change(cx, move |notes| {
                notes.branches.remove(&name);
            }),
        }
        None
    }
}

/// Reads a marker's name, a tick, or a time with a colon or a point in it.
fn parse_moment(text: &str, markers: &Markers) -> Option<u32> {
    let is_named = |name: &str| name.to_lowercase() == text.to_lowercase();
    if let Some((&tick, _)) = markers.iter().find(|(_, name)| is_named(name)) {
        return Some(tick);
    }
    if let Ok(tick) = text.parse() {
        return Some(tick);
    }
    let mut seconds = 0.0;
    for part in text.split(':') {
        let part: f64 = part.trim().replace(',', ".").parse().ok()?;
        seconds = seconds * 60.0 + Some(part).filter(|part| (0.0..1e9).contains(part))?;
    }
    // The clock rounds hundredths down, so the nearest tick is the one that it showed.
    Some((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moment_is_a_marker_a_tick_or_a_time_as_the_clock_shows_it() {
        let markers = Markers::from([(7, "Big jump".to_owned()), (9, "100".to_owned())]);
        let parse = |text: &str| parse_moment(text, &markers);
        assert_eq!(parse("big JUMP"), Some(7));
        assert_eq!(parse("100"), Some(9));
        assert_eq!(parse("750"), Some(750));
        assert_eq!(parse("12,5"), Some(750));
        for tick in (0..500).chain([216_001]) {
            assert_eq!(parse(&clock(tick)), Some(tick));
        }
        for text in ["", "-1", "1:x", "nan", "small jump"] {
            assert_eq!(parse(text), None);
        }
    }
}
