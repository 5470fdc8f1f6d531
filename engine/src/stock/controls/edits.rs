//! What choosing a cell does to the bindings, and the questions that it may ask first.

use super::layout::{Item, input_label};
use crate::app::{Context, ErrorTopic};
use crate::input::{ActionId, Binding, Bindings, Menu, STICK_SOURCES, StickSource};
use crate::sim::{MAX_PLAYERS, TICKS_PER_SECOND};
use crate::ui::Dialog;
use crate::wording::{count, sentence_case};

/// These cancel a capture. No binding can take them away, and only a file or Reset can bind them.
const CANCELLING_INPUTS: [&str; 2] = ["Escape", "Pad:Start"];
/// Waiting this long cancels it too, for a user with only a mouse or an unknown pad.
const CAPTURE_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Which line of a capture's dialog has the countdown.
const COUNTDOWN_LINE: usize = 1;
const TURBO_RATE: u8 = 8;

/// A dialog that is open over the controls screen.
pub(super) struct Question {
    kind: QuestionKind,
    /// Each choice is the bindings that it leads to, or `None` to cancel.
    pub dialog: Dialog<Option<Bindings>>,
}

enum QuestionKind {
    /// Which input an action should get, in place of an old one or beside the others.
    Capture {
        action: ActionId,
        old: Option<Binding>,
        ticks_left: u32,
    },
    /// Which of the dialog's bindings to take in place of `base`.
    Pick { base: Bindings },
}

/// Carries out an item, or returns the question that has to be answered first.
pub(super) fn choose(item: Item, cx: &mut Context) -> Option<Question> {
    if cx.notices.has_error(ErrorTopic::Bindings) {
        let message = "Mend the bindings file first. A broken file is never overwritten.";
        cx.notify(message);
        return None;
    }
    let mut bindings = cx.input.bindings().clone();
    match item {
        Item::Input(action, old) => return Some(Question::capture(action, Some(old), cx)),
        Item::Add(action) => return Some(Question::capture(action, None, cx)),
        Item::Presets => return Some(Question::pick_preset(cx)),
        Item::ResetAll => return Some(Question::confirm_reset_all(cx)),
        Item::Reset(action) => return reset(action, cx),
        Item::Remove(action, input) => bindings.inputs_mut(action).retain(|&other| other != input),
        Item::Mode(action) => cycle_mode(action, &mut bindings),
        Item::Source(stick, index) => return switch_source(stick, &STICK_SOURCES[index], cx),
        Item::Tune(stick, setting) => {
            setting.step(bindings.options.sticks.entry(stick).or_default())
        }
        Item::Opposite(rule) => bindings.options.opposite = rule,
        Item::DeadZone(percent) => bindings.options.dead_zone = percent,
        Item::Tab(_) | Item::Done => {}
    }
    apply(bindings, cx);
    None
}

impl Question {
    /// Starts to wait for the input that `action` is to get.
    fn capture(action: ActionId, old: Option<Binding>, cx: &mut Context) -> Self {
        cx.input.set_capturing(true);
        let purpose = match old {
            Some(old) => format!("in place of {}", input_label(old, cx)),
            None => "to add".to_owned(),
        };
        let lines = vec![
            format!("Press a key, button or stick {purpose}."),
            countdown(CAPTURE_TICKS, cx),
        ];
        let no_choices: Vec<(String, _)> = Vec::new();
        Self {
            kind: QuestionKind::Capture {
                action,
                old,
                ticks_left: CAPTURE_TICKS,
            },
            dialog: Dialog::new(action_name(action, cx), lines, no_choices),
        }
    }

    /// Offers a choice of labelled bindings, and Cancel.
    fn pick(heading: &str, line: &str, offers: Vec<(String, Bindings)>, cx: &Context) -> Self {
        let mut choices: Vec<_> = offers
            .into_iter()
            .map(|(label, bindings)| (label, Some(bindings)))
            .collect();
        choices.push(("Cancel".to_owned(), None));
        let base = cx.input.bindings().clone();
        Self {
            kind: QuestionKind::Pick { base },
            dialog: Dialog::new(heading, vec![line.to_owned()], choices),
        }
    }

    fn pick_preset(cx: &Context) -> Self {
        // A preset only lays out the inputs. The options suit the player, and so they stay.
        let mut offers = Vec::new();
        for (name, preset) in &cx.bindings_file.presets {
            let bindings = preset.with_options_of(cx.input.bindings());
            offers.push((sentence_case(name), bindings));
        }
        let line = "This replaces the inputs of every action.";
        Self::pick("Presets", line, offers, cx)
    }

    /// The cursor starts on Cancel, so that a stray press resets nothing.
    fn confirm_reset_all(cx: &Context) -> Self {
        let offers = vec![("Reset all".to_owned(), cx.bindings_file.defaults.clone())];
        let line = "Every input and option goes back to its default.";
        let mut question = Self::pick("Reset all", line, offers, cx);
        question.dialog.choices.select_last();
        question
    }

    /// Returns the question that is open after this tick: this one, a further one, or none.
    pub fn update(mut self, cx: &mut Context) -> Option<Self> {
        match &mut self.kind {
            QuestionKind::Capture {
                action,
                old,
                ticks_left,
            } => {
                if let Some(input) = cx.input.captured() {
                    if cancelling_inputs().contains(&input) {
                        return None;
                    }
                    return bind(*action, *old, input, cx);
                }
                if *ticks_left == 0 || cx.input.interrupted() {
                    cx.input.set_capturing(false);
                    return None;
                }
                self.dialog.lines[COUNTDOWN_LINE] = countdown(*ticks_left, cx);
                *ticks_left -= 1;
            }
            QuestionKind::Pick { base } => {
                // If the file was edited meanwhile, any of the choices would undo that edit.
                if cx.input.pressed(Menu::Back) || *base != *cx.input.bindings() {
                    return None;
                }
                if let Some(chosen) = self.dialog.choices.update(cx) {
                    if let Some(bindings) = chosen.take() {
                        apply(bindings, cx);
                    }
                    return None;
                }
            }
        }
        Some(self)
    }
}

fn cancelling_inputs() -> [Binding; 2] {
    CANCELLING_INPUTS.map(|name| name.parse().expect("it is an input's name"))
}

fn countdown(ticks_left: u32, cx: &Context) -> String {
    let [key, button] = cancelling_inputs();
    let cancel = cx
        .input
        .label(if cx.input.is_on_pad() { button } else { key });
    let wait = count(ticks_left.div_ceil(TICKS_PER_SECOND), "second");
    format!("To cancel, press {cancel} or wait {wait}.")
}

/// Changes an action from hold to toggle, from toggle to turbo, and from turbo back to hold.
fn cycle_mode(action: ActionId, bindings: &mut Bindings) {
    let options = &mut bindings.options;
    let was_toggle = options.toggle.remove(&action);
    let was_turbo = options.turbo.remove(&action).is_some();
    if was_turbo {
        return;
    }
    if was_toggle {
        options.turbo.insert(action, TURBO_RATE);
    } else {
        options.toggle.insert(action);
    }
}

/// Gives an action a new input. If other actions have that input, it asks what becomes of them.
fn bind(
    action: ActionId,
    old: Option<Binding>,
    new: Binding,
    cx: &mut Context,
) -> Option<Question> {
    let current = cx.input.bindings();
    let mut rebound = current.clone();
    rebound.replace_input(action, old, new);
    let rivals: Vec<ActionId> = current.conflicts(action, new).collect();
    if rivals.is_empty() {
        apply(rebound, cx);
        return None;
    }

    let rival_names: Vec<String> = rivals.iter().map(|&rival| action_name(rival, cx)).collect();
    let loser = match rival_names.as_slice() {
        [only] => only.as_str(),
        _ => "each",
    };
    let mut offers = Vec::new();
    if let Some(old) = old
        && old != new
    {
        let mut swapped = rebound.clone();
        for &rival in &rivals {
            let clashing = current
                .inputs(rival)
                .iter()
                .find(|input| input.overlaps(new));
            swapped.replace_input(rival, clashing.copied(), old);
        }
        let label = format!("Swap: {loser} gets {}", input_label(old, cx));
        offers.push((label, swapped));
    }
    for &rival in &rivals {
        rebound.unbind(rival, new);
    }
    offers.push((format!("Replace: {loser} loses it"), rebound));

    let owners = rival_names.join(" and ");
    let line = format!("{} is bound to {owners}.", input_label(new, cx));
    Some(Question::pick("Already in use", &line, offers, cx))
}

/// Gives an action its default inputs. If another action has one of them, it asks first.
fn reset(action: ActionId, cx: &mut Context) -> Option<Question> {
    let mut bindings = cx.input.bindings().clone();
    bindings.reset(action, &cx.bindings_file.defaults);
    let mut inputs = Vec::new();
    for action in bindings.controls.info(action).directions().chain([action]) {
        inputs.extend(bindings.inputs(action).iter().map(|&input| (action, input)));
    }
    apply_or_ask(bindings, &inputs, cx)
}

/// Takes all of a source's inputs from a stick if it has them, and otherwise gives it them.
fn switch_source(stick: ActionId, source: &StickSource, cx: &mut Context) -> Option<Question> {
    let mut bindings = cx.input.bindings().clone();
    let was_on = bindings.has_source(stick, source);
    let inputs = bindings.source_inputs(stick, source);
    for &(direction, input) in &inputs {
        if was_on {
            bindings.unbind(direction, input);
        } else {
            bindings.replace_input(direction, None, input);
        }
    }
    apply_or_ask(bindings, if was_on { &[] } else { &inputs }, cx)
}

/// Applies bindings in which some actions have new `inputs`. If another has one, it asks first.
fn apply_or_ask(
    mut bindings: Bindings,
    inputs: &[(ActionId, Binding)],
    cx: &mut Context,
) -> Option<Question> {
    let mut clashes = Vec::new();
    for &(action, input) in inputs {
        clashes.extend(
            bindings
                .conflicts(action, input)
                .map(|rival| (rival, input)),
        );
    }
    let Some(&(first_rival, first_input)) = clashes.first() else {
        apply(bindings, cx);
        return None;
    };
    let loser = action_name(first_rival, cx);
    let offer = match clashes.len() - 1 {
        0 => format!("Replace: {loser} loses it"),
        more => format!("Replace it, and {more} more"),
    };
    for (rival, input) in clashes {
        bindings.unbind(rival, input);
    }
    let line = format!("{} is bound to {loser}.", input_label(first_input, cx));
    let offers = vec![(offer, bindings)];
    Some(Question::pick("Already in use", &line, offers, cx))
}

/// Uses and saves the bindings, unless they would lock the user out of the menus.
fn apply(bindings: Bindings, cx: &mut Context) {
    match bindings.locked_out_action() {
        Some(action) => {
            let name = action_name(action, cx);
            let message = format!("{name} has to keep a key, or you could be locked out");
            cx.notify(message);
        }
        None => {
            let before = cx.input.bindings().given_up(MAX_PLAYERS);
            let mut given_up = bindings.given_up(MAX_PLAYERS);
            given_up.retain(|action| !before.contains(action));
            warn_of_given_up(&given_up, cx);
            cx.save_bindings(bindings);
        }
    }
}

/// Says that other players have all the keys of these actions of the first.
pub(in crate::stock) fn warn_of_given_up(actions: &[ActionId], cx: &Context) {
    if !actions.is_empty() {
        let names = Vec::from_iter(actions.iter().map(|&action| action_name(action, cx)));
        cx.notify(format_args!(
            "On a shared keyboard, player 1 has no key left for {}. Controls can add one.",
            names.join(", ")
        ));
    }
}

fn action_name(action: ActionId, cx: &Context) -> String {
    sentence_case(&cx.input.bindings().controls.info(action).name)
}
