//! The speech bubbles over nearby signs and friends, which show the player's own bindings.

use reprise_engine::app::Context;
use reprise_engine::assets::DialogueLine;
use reprise_engine::draw::{Canvas, Color, Text};
use reprise_engine::input::Mapper;
use reprise_engine::sim::{self, Run, State};
use reprise_engine::stock::Session;
use reprise_engine::ui::draw_key_cap;
use reprise_engine::value::{Rect, Vec2};
use reprise_engine::wording::printable;

use super::{Moment, Transport};
use crate::rules::components::{Body, Rooms, Speaks, Transform};
use crate::rules::grid::UP;
use crate::rules::level::{Dialogues, lines_named};
use crate::rules::players::{living_feet, players};
use crate::rules::{Action, HERO, Reprise};

/// How near the hero must be, in pixels along each axis.
const READING_REACH: Vec2 = Vec2::new(60, 56);
const TALKING_REACH: Vec2 = Vec2::new(30, 8);
const LINE_HEIGHT: i32 = 11;
const MAX_ROW_WIDTH: i32 = 220;
/// More rows than this would not fit on the screen.
const MAX_ROWS: usize = 14;
/// How much wider a key cap is than its label, with the gaps beside it.
const KEY_CAP_PADDING: i32 = 7;

/// The two kinds of entity that have lines. A friend's first line names a speaker.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sign,
    Friend,
}

/// A sign or a friend that the hero is near.
struct Nearby<'a> {
    lines: &'a [DialogueLine],
    position: Vec2,
    /// Who is near it, and whose keys it shows.
    player: usize,
}

/// A part of a line in a bubble.
enum Segment {
    Text(String),
    KeyCap(String),
}

/// The dialogue that the hero could start now, by talking to a friend.
pub(crate) fn available_dialogue(run: &Run<Reprise>, cx: &Context) -> Option<Vec<DialogueLine>> {
    if !run.state().world.get::<Body>(HERO)?.on_ground {
        return None;
    }
    let words = run.rules().level.words.get();
    let friend = nearest_to(0, Kind::Friend, run.state(), &words, cx)?;
    let mut lines = friend.lines.to_vec();
    for line in &mut lines {
        line.text = with_key_labels(&line.text, &cx.input);
    }
    Some(lines)
}

/// A talk has no key caps, so there an action in braces becomes its binding's label.
fn with_key_labels(line: &str, input: &Mapper) -> String {
    let segments = split_line(line, 0, input).into_iter();
    segments
        .map(|(Segment::Text(text) | Segment::KeyCap(text))| text)
        .collect()
}

/// The nearest sign that is within reach of a living player of this screen. The first comes first.
fn nearest_sign<'a>(moment: &Moment<'a>, words: &'a Dialogues) -> Option<Nearby<'a>> {
    let near = |player| nearest_to(player, Kind::Sign, moment.now, words, moment.cx);
    match moment.own_player {
        // One who is alone at a screen has the first player's keys.
        Some(player) => near(player).map(|sign| Nearby { player: 0, ..sign }),
        None => (0..2).find_map(near),
    }
}

fn nearest_to<'a>(
    player: usize,
    kind: Kind,
    state: &State<Reprise>,
    words: &'a Dialogues,
    cx: &'a Context,
) -> Option<Nearby<'a>> {
    if state.finished() {
        return None;
    }
    let world = &state.world;
    let hero = living_feet(world, players(world).nth(player)?)?;
    let reach = match kind {
        Kind::Sign => READING_REACH,
        Kind::Friend => TALKING_REACH,
    };
    let room = world
        .get::<Rooms>(HERO)
        .map(|rooms| rooms.area_around(hero + UP));
    let is_in_reach = |position: Vec2| {
        Rect::at(position - reach, reach * 2).contains(hero)
            && room.is_none_or(|room| room.contains(position + UP))
    };
    world
        .query::<(&Speaks, &Transform)>()
        .filter(|(_, transform)| is_in_reach(transform.position))
        .map(|(speaks, transform)| Nearby {
            lines: lines_named(speaks.lines, words, &cx.assets),
            position: transform.position,
            player,
        })
        .filter(|nearby| kind_of(nearby.lines) == Some(kind))
        .min_by_key(|nearby| (nearby.position.x - hero.x).abs())
}

fn kind_of(lines: &[DialogueLine]) -> Option<Kind> {
    if lines.first()?.speaker.is_empty() {
        Some(Kind::Sign)
    } else {
        Some(Kind::Friend)
    }
}

pub(super) fn draw(moment: &Moment, canvas: &mut Canvas) {
    let cx = moment.cx;
    // In a menu or a replay, the keys that a bubble names do something else.
    if !cx.input.is_in::<Action>() {
        return;
    }
    let words = moment.rules.level.words.get();
    let friend = nearest_to(0, Kind::Friend, moment.now, &words, cx);
    let can_talk = !moment.rules.is_whole_game && moment.own_player.is_none();
    if let Some(friend) = friend.filter(|_| can_talk) {
        let lines = [split_line("{Up} talk", 0, &cx.input)];
        draw_bubble(&lines, friend.position - Vec2::new(0, 30), canvas);
    } else if let Some(sign) = nearest_sign(moment, &words) {
        let mut lines = Vec::new();
        for line in sign.lines.iter().take(MAX_ROWS) {
            let text = printable(&line.text);
            for row in canvas.wrap(&text, MAX_ROW_WIDTH, Text::new(Color::TEXT)) {
                lines.push(split_line(row, sign.player, &cx.input));
            }
        }
        lines.truncate(MAX_ROWS);
        draw_bubble(&lines, sign.position - Vec2::new(0, 34), canvas);
    }
}

/// Splits a line at its braces. An action's name in braces becomes a key cap for its binding.
fn split_line(line: &str, player: usize, input: &Mapper) -> Vec<Segment> {
    let mut segments = Vec::new();
    for (index, text) in line.split(['{', '}']).enumerate() {
        let is_in_braces = index % 2 == 1;
        if is_in_braces && let Some(label) = binding_label(text, player, input) {
            segments.push(Segment::KeyCap(label));
        } else if is_in_braces {
            // The braces show that this is no action's name.
            segments.push(Segment::Text(format!("{{{text}}}")));
        } else {
            segments.push(Segment::Text(text.to_owned()));
        }
    }
    segments
}

/// The label of what is bound to an action, such as `Jump`, or to a pair, such as `Left/Right`.
fn binding_label(name: &str, player: usize, input: &Mapper) -> Option<String> {
    if let Some((first, second)) = name.split_once('/') {
        let pair: [Action; 2] = [action_named(first)?, action_named(second)?];
        return Some(match player {
            0 => input.prompt_pair(pair[0], pair[1]),
            _ => pair
                .map(|action| input.prompt_for(player, action))
                .join("  "),
        });
    }
    if let Some(action) = action_named::<Action>(name) {
        return Some(input.prompt_for(player, action));
    }
    if let Some(action) = action_named::<Transport>(name) {
        return Some(input.prompt(action));
    }
    Some(input.prompt(action_named::<Session>(name)?))
}

fn action_named<A: sim::Action>(name: &str) -> Option<A> {
    A::ALL
        .iter()
        .copied()
        .find(|action| action.name().eq_ignore_ascii_case(name))
}

/// Draws a bubble whose tail points at `tip`. The bubble stays on the screen.
fn draw_bubble(lines: &[Vec<Segment>], tip: Vec2, canvas: &mut Canvas) {
    let style = Text::new(Color::TEXT);
    let widths: Vec<i32> = lines
        .iter()
        .map(|line| line_width(line, style, canvas))
        .collect();
    let max_width = widths.iter().max().unwrap_or(&0);
    let size = Vec2::new(max_width + 11, lines.len() as i32 * LINE_HEIGHT + 6);

    let screen = canvas.bounds().grown(-4);
    let left = (tip.x - size.x / 2)
        .min(screen.max.x - size.x)
        .max(screen.min.x);
    let top = (tip.y - size.y).max(screen.min.y + 16);
    let panel = Rect::at(Vec2::new(left, top), size);
    canvas.panel(panel, Color::BORDER);
    for row in 0..3 {
        let tail_row = Rect::new(tip.x - 3 + row, panel.max.y + 1 + row, 6 - 2 * row, 1);
        canvas.fill(tail_row, Color::INK);
    }

    let mut y = panel.min.y + 4;
    for (line, width) in lines.iter().zip(widths) {
        let mut pen = Vec2::new(panel.centre().x - width / 2, y);
        for segment in line {
            pen.x += match segment {
                Segment::KeyCap(label) => draw_key_cap(canvas, label, pen + Vec2::new(1, 0)) + 2,
                Segment::Text(text) => canvas.text(text, pen + Vec2::new(0, 2), style),
            };
        }
        y += LINE_HEIGHT;
    }
}

fn line_width(line: &[Segment], style: Text, canvas: &Canvas) -> i32 {
    let mut width = 0;
    for segment in line {
        width += match segment {
            Segment::KeyCap(label) => canvas.text_width(label, style) + KEY_CAP_PADDING,
            Segment::Text(text) => canvas.text_width(text, style),
        };
    }
    width
}
