//! The bubbles over signs and friends that the hero is near. They show the player's own bindings.

use reprise_engine::app::Context;
use reprise_engine::draw::{Canvas, Color, Text};
use reprise_engine::ecs::{With, Without};
use reprise_engine::input::Mapper;
use reprise_engine::sim::{Action as _, State};
use reprise_engine::stock::Session;
use reprise_engine::ui::key_cap;
use reprise_engine::value::{Name, Rect, Vec2};

use super::Moment;
use crate::rules::components::{Body, Dead, Hero, Speaks, Transform};
use crate::rules::{Action, Reprise};

const READING_REACH: Vec2 = Vec2::new(60, 56);
const TALKING_REACH: Vec2 = Vec2::new(30, 8);
const LINE: i32 = 11;

/// The lines of the friend whom the hero could talk to now.
pub(crate) fn listener(state: &State<Reprise>, cx: &Context) -> Option<Name> {
    let is_standing = state
        .world
        .query::<With<&Body, Hero>>()
        .any(|body| body.on_ground);
    nearest(state, cx, true)
        .filter(|_| is_standing)
        .map(|(lines, _)| lines)
}

fn nearest(state: &State<Reprise>, cx: &Context, has_speaker: bool) -> Option<(Name, Vec2)> {
    let hero = state
        .world
        .query::<Without<With<&Transform, Hero>, Dead>>()
        .next()
        .filter(|_| !state.finished())?
        .position;
    let reach = if has_speaker {
        TALKING_REACH
    } else {
        READING_REACH
    };
    let speakers = state
        .world
        .query::<(&Speaks, &Transform)>()
        .map(|(speaks, at)| (speaks.lines, at.position));
    let is_wanted = |&(lines, at): &(Name, Vec2)| {
        Rect {
            min: at - reach,
            max: at + reach,
        }
        .contains(hero)
            && cx
                .assets
                .lines(lines)
                .first()
                .is_some_and(|line| line.speaker.is_empty() != has_speaker)
    };
    speakers
        .filter(is_wanted)
        .min_by_key(|(_, at)| (at.x - hero.x).abs())
}

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let (state, cx) = (moment.now, moment.cx);
    // In a menu or a replay, the keys that a bubble names do something else.
    if !cx.input.is_in::<Action>() {
        return;
    }
    if let Some((_, at)) = nearest(state, cx, true) {
        bubble(&["{Up} talk"], at - Vec2::new(0, 30), &cx.input, canvas);
    } else if let Some((lines, at)) = nearest(state, cx, false) {
        let lines: Vec<&str> = cx
            .assets
            .lines(lines)
            .iter()
            .map(|line| line.text.as_str())
            .collect();
        bubble(&lines, at - Vec2::new(0, 34), &cx.input, canvas);
    }
}

/// A line's pieces, each with whether it goes on a key cap.
fn pieces(line: &str, input: &Mapper) -> Vec<(String, bool)> {
    let action = |name: &str| {
        Action::ALL
            .iter()
            .copied()
            .find(|it| it.name().eq_ignore_ascii_case(name))
    };
    let session = |name: &str| {
        Session::ALL
            .iter()
            .copied()
            .find(|it| it.name().eq_ignore_ascii_case(name))
    };
    let prompt = |names: &str| match names.split_once('/') {
        Some((one, other)) => Some(input.prompt_pair(action(one)?, action(other)?)),
        None => action(names)
            .map(|it| input.prompt(it))
            .or_else(|| Some(input.prompt(session(names)?))),
    };
    let piece = |(text, in_braces): (&str, bool)| match prompt(text).filter(|_| in_braces) {
        Some(prompt) => (prompt, true),
        None => (text.to_owned(), false),
    };
    line.split(['{', '}'])
        .zip([false, true].into_iter().cycle())
        .map(piece)
        .collect()
}

fn bubble(lines: &[&str], tip: Vec2, input: &Mapper, canvas: &mut Canvas) {
    let style = Text::new(Color::TEXT);
    let lines: Vec<_> = lines.iter().map(|line| pieces(line, input)).collect();
    let width_of = |line: &Vec<(String, bool)>| {
        line.iter()
            .map(|(text, is_key)| canvas.text_width(text, style) + if *is_key { 7 } else { 0 })
            .sum::<i32>()
    };
    let widths: Vec<i32> = lines.iter().map(width_of).collect();
    let size = Vec2::new(
        widths.iter().max().unwrap_or(&0) + 11,
        lines.len() as i32 * LINE + 6,
    );
    let seen = canvas.bounds().grown(-4);
    let left = (tip.x - size.x / 2)
        .min(seen.max.x - size.x)
        .max(seen.min.x);
    let panel = Rect::at(Vec2::new(left, (tip.y - size.y).max(seen.min.y + 16)), size);
    canvas.panel(panel, Color::BORDER);
    (0..3).for_each(|row| {
        canvas.fill(
            Rect::new(tip.x - 3 + row, panel.max.y + 1 + row, 6 - 2 * row, 1),
            Color::INK,
        )
    });
    for (row, (line, width)) in (0..).zip(lines.iter().zip(widths)) {
        let mut pen = Vec2::new(panel.centre().x - width / 2, panel.min.y + 4 + row * LINE);
        for (text, is_key) in line {
            pen.x += match is_key {
                true => key_cap(canvas, text, pen + Vec2::new(1, 0)) + 2,
                false => canvas.text(text, pen + Vec2::new(0, 2), style),
            };
        }
    }
}
