//! What choosing a cell does to the bindings, and the questions that it may ask first.

use super::layout::{Item, input_label};
use crate::app::{Context, Topic};
use crate::input::{ActionId, Binding, Bindings, Menu};
use crate::sim::TICKS_PER_SECOND;
use crate::ui::Dialog;
use crate::wording::{count, sentence_case};

/// Any input may be the answer to a capture, so only waiting can cancel it.
const CAPTURE_TICKS: u32 = 5 * TICKS_PER_SECOND;
const TURBO_RATE: u8 = 8;

pub(super) enum Question {
    /// Which input an action should get, in place of an old one or beside the others.
    Capture {
        action: ActionId,
        old: Option<Binding>,
        ticks_left: u32,
    },
    /// Which of the dialog's bindings to take in place of `base`.
    Pick { base: Bindings },
}

/// Each choice is the bindings that it leads to, or `None` to cancel.
type BindingsDialog = Dialog<Option<Bindings>>;

/// The question that is open, if any.
pub(super) type Asking = Option<(Question, BindingsDialog)>;

pub(super) fn choose(item: Item, cx: &mut Context) -> Asking {
    if cx.notices.has_error(Topic::Bindings) {
        cx.notices
            .notifier
            .toast("Mend the bindings file first. A broken file is never overwritten.");
        return None;
    }
    let mut new = cx.input.bindings().clone();
    let options = &mut new.options;
    match item {
        Item::Input(action, old) => return capture(action, Some(old), cx),
        Item::Add(action) => return capture(action, None, cx),
        Item::Remove(action, binding) => new.of_mut(action).retain(|&other| other != binding),
        Item::Mode(action) => match (
            options.toggle.remove(&action),
            options.turbo.remove(&action),
        ) {
            (false, None) => drop(options.toggle.insert(action)),
            (true, None) => drop(options.turbo.insert(action, TURBO_RATE)),
            (_, Some(_)) => {}
        },
        Item::Reset(action) => return reset(action, cx),
        Item::Opposite(rule) => options.opposite = rule,
        Item::DeadZone(percent) => options.dead_zone = percent,
        Item::Speed(percent) => options.speed = percent,
        Item::Presets => {
            // A preset is about where the hands are. The options are about the player, and stay.
            let preset = |(name, preset): &(String, Bindings)| {
                (sentence_case(name), preset.with_options_of(&new))
            };
            return pick(
                cx,
                "Presets",
                "This replaces the inputs of every action.",
                cx.bindings_file.presets.iter().map(preset).collect(),
            );
        }
        Item::ResetAll => {
            let choice = ("Reset all".to_owned(), cx.bindings_file.defaults.clone());
            let (question, mut dialog) = pick(
                cx,
                "Reset all",
                "Every input and option goes back to its default.",
                vec![choice],
            )?;
            dialog.choices.select_last();
            return Some((question, dialog));
        }
        Item::Tab(_) | Item::Done => {}
    }
    apply(new, cx)
}

impl Question {
    /// Returns what is still being asked after this tick.
    pub fn update(self, mut dialog: BindingsDialog, cx: &mut Context) -> Asking {
        match self {
            Self::Capture {
                action,
                old,
                ticks_left,
            } => match cx.input.captured() {
                Some(binding) => bind(action, old, binding, cx),
                None if ticks_left == 0 || cx.input.interrupted() => {
                    cx.input.set_capturing(false);
                    None
                }
                None => {
                    dialog.lines[1] = countdown(ticks_left);
                    Some((
                        Self::Capture {
                            action,
                            old,
                            ticks_left: ticks_left - 1,
                        },
                        dialog,
                    ))
                }
            },
            // If the file was edited meanwhile, any of the outcomes would undo that.
            Self::Pick { base } if cx.input.pressed(Menu::Back) || base != *cx.input.bindings() => {
                None
            }
            Self::Pick { base } => match dialog.choices.update(cx) {
                Some(chosen) => apply(chosen.take()?, cx),
                None => Some((Self::Pick { base }, dialog)),
            },
        }
    }
}

fn capture(action: ActionId, old: Option<Binding>, cx: &mut Context) -> Asking {
    cx.input.set_capturing(true);
    let purpose = old.map_or("to add".to_owned(), |old| {
        format!("in place of {}", input_label(old, cx))
    });
    let lines = vec![
        format!("Press a key, button or stick {purpose}."),
        countdown(CAPTURE_TICKS),
    ];
    Some((
        Question::Capture {
            action,
            old,
            ticks_left: CAPTURE_TICKS,
        },
        Dialog::new(name(action, cx), lines, Vec::<(String, _)>::new()),
    ))
}

fn countdown(ticks_left: u32) -> String {
    format!(
        "Or wait {} to cancel.",
        count(ticks_left.div_ceil(TICKS_PER_SECOND), "second")
    )
}

fn bind(action: ActionId, old: Option<Binding>, binding: Binding, cx: &mut Context) -> Asking {
    let now = cx.input.bindings();
    let mut replaced = now.clone();
    replaced.substitute(action, old, binding);
    let rivals: Vec<ActionId> = now.rivals(action, binding).collect();
    let Some(&rival) = rivals.first() else {
        return apply(replaced, cx);
    };

    let label = input_label(binding, cx);
    let rival_name = if rivals.len() == 1 {
        name(rival, cx)
    } else {
        "each".to_owned()
    };
    let mut swapped = replaced.clone();
    for &rival in &rivals {
        replaced.unbind(rival, binding);
        let theirs = now
            .of(rival)
            .iter()
            .copied()
            .find(|theirs| theirs.overlaps(binding));
        old.into_iter()
            .for_each(|old| swapped.substitute(rival, theirs, old));
    }
    let swap = old.filter(|&old| old != binding).map(|old| {
        (
            format!("Swap: {rival_name} gets {}", input_label(old, cx)),
            swapped,
        )
    });
    let choices = swap
        .into_iter()
        .chain([(format!("Replace: {rival_name} loses it"), replaced)])
        .collect();
    let others: Vec<String> = rivals.iter().map(|&rival| name(rival, cx)).collect();
    pick(
        cx,
        "Already in use",
        &format!("{label} is bound to {}.", others.join(" and ")),
        choices,
    )
}

fn reset(action: ActionId, cx: &mut Context) -> Asking {
    let mut new = cx.input.bindings().clone();
    new.reset(action, &cx.bindings_file.defaults);
    let taken: Vec<_> = new
        .of(action)
        .iter()
        .flat_map(|&input| new.rivals(action, input).map(move |rival| (rival, input)))
        .collect();
    let Some(&(rival, input)) = taken.first() else {
        return apply(new, cx);
    };
    taken
        .iter()
        .for_each(|&(rival, input)| new.unbind(rival, input));
    let (label, rival) = (input_label(input, cx), name(rival, cx));
    pick(
        cx,
        "Already in use",
        &format!("{label} is bound to {rival}."),
        vec![(format!("Replace: {rival} loses it"), new)],
    )
}

fn pick(cx: &Context, heading: &str, line: &str, choices: Vec<(String, Bindings)>) -> Asking {
    let choices = choices
        .into_iter()
        .map(|(label, bindings)| (label, Some(bindings)))
        .chain([("Cancel".to_owned(), None)])
        .collect();
    let base = cx.input.bindings().clone();
    let dialog = Dialog::new(heading, vec![line.to_owned()], choices);
    Some((Question::Pick { base }, dialog))
}

fn apply(new: Bindings, cx: &mut Context) -> Asking {
    match new.locked_out() {
        Some(action) => cx.notices.notifier.toast(format!(
            "{} has to keep a key, or you could be locked out",
            name(action, cx)
        )),
        None => cx.save_bindings(new),
    }
    None
}

fn name(action: ActionId, cx: &Context) -> String {
    sentence_case(cx.input.bindings().controls.info(action).name)
}
