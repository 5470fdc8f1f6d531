//! The words around the picture: the level, the time, the controls and the verdict.

use super::bridge;
use super::input::STANDARD_BUTTONS;
use super::messages::{BoundAction, ControlsGroup, ControlsInEffect, Request};
use crate::app::App;
use crate::input::{GLOBAL, Mapper, PLAY};
use crate::replay::Verdict;
use crate::sim::clock;
use crate::wording::{printable, sentence_case};
use crate::{Error, Result};

/// What the page has been told so far.
#[derive(Default)]
pub(super) struct Panels {
    controls: ControlsInEffect,
}

impl Panels {
    pub fn update(&mut self, app: &App, game_title: &str) {
        let (level, time) = match app.caption() {
            Some(caption) => (caption.level, clock(caption.ticks)),
            None => (game_title.to_owned(), String::new()),
        };
        bridge::send(&Request::Caption {
            level: &level,
            time: &time,
        });

        let controls = controls_in_effect(&app.context().input);
        if self.controls != controls {
            bridge::send(&Request::Controls(&controls));
            self.controls = controls;
        }
    }
}

/// Those of play are always listed, so that they can be read before a race.
fn controls_in_effect(input: &Mapper) -> ControlsInEffect {
    let mut contexts = vec![PLAY, input.context(), GLOBAL];
    contexts.dedup();
    let pad_action = |button| Some(sentence_case(input.action_of(button?)?));
    let pad_actions = STANDARD_BUTTONS.map(|button| pad_action(button).unwrap_or_default());
    ControlsInEffect {
        groups: contexts.iter().map(|name| group(name, input)).collect(),
        pad_actions: pad_actions.into(),
    }
}

fn group(context: &str, input: &Mapper) -> ControlsGroup {
    let bindings = input.bindings();
    let mut actions = Vec::new();
    for action in bindings.controls.ids() {
        let info = bindings.controls.info(action);
        let inputs = bindings.inputs(action);
        let labels = |is_on_pad: bool| {
            let on_device = inputs.iter().filter(|bound| bound.is_on_pad() == is_on_pad);
            on_device.map(|&bound| input.label(bound)).collect()
        };
        let own_context = if info.is_for_play() {
            PLAY
        } else {
            info.context
        };
        if own_context == context && !inputs.is_empty() {
            actions.push(BoundAction {
                name: match info.player {
                    Some(player @ 1..) => {
                        format!("{} (player {})", sentence_case(&info.name), player + 1)
                    }
                    _ => sentence_case(&info.name),
                },
                keys: labels(false),
                pad: labels(true),
            });
        }
    }
    ControlsGroup {
        name: sentence_case(context),
        actions,
    }
}

pub(super) fn show_verdict(verdict: &Verdict, note: Option<&str>) {
    bridge::send(&Request::Verdict {
        is_ok: verdict.error().is_none(),
        text: &printable(&in_words(verdict)),
        note,
        json: &verdict.to_json(),
    });
}

fn in_words(verdict: &Verdict) -> String {
    let mut words = match verdict.error() {
        None => "Verified in this browser.".to_owned(),
        Some(error) => {
            let status = verdict.status().name();
            format!("Not verified ({status}): {}.", error.message())
        }
    };
    let Some(run) = &verdict.played else {
        return words;
    };
    let outcome = if run.finished {
        "Finished in"
    } else {
        "Unfinished after"
    };
    let details: Vec<String> = run
        .details()
        .chain([format!("hash {}", run.hash)])
        .collect();
    words += &format!(" {outcome} {}, {}.", clock(run.ticks), details.join(", "));
    if !run.marks.is_empty() {
        let marks = run.marks.iter().map(|mark| mark.name().replace('_', " "));
        words += &format!(" Assisted: {}.", Vec::from_iter(marks).join(", "));
    }
    if !run.stock {
        words += " The level is not one of the game's own.";
    }
    words
}

/// Shows what came of something that the user asked for.
pub(super) fn show_outcome(outcome: Result<String>) {
    let is_error = outcome.is_err();
    let text = &printable(&outcome.unwrap_or_else(|error| describe(&error)));
    bridge::send(&Request::Status { text, is_error });
}

/// An error, without the folders that exist only inside the page.
pub(super) fn describe(error: &Error) -> String {
    let headline = error.headline();
    match error.help_text() {
        Some(help) => format!("{headline}; {help}"),
        None => headline,
    }
}
