//! The display of a take: the tape that is left, a track for each echo, and the keys that wind it.

use reprise_engine::app::Context;
use reprise_engine::draw::{Anchor, Canvas, Color, SCREEN, Text};
use reprise_engine::sim::{State, TICKS_PER_SECOND};
use reprise_engine::stock::draw_winding_tape;
use reprise_engine::ui::draw_hints;
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use super::echoes::echo_color;
use crate::rules::takes::{MAX_ECHOES, Takes, room_tick};
use crate::rules::{Action, MAX_TAKE_TICKS, Reprise};

reprise_engine::actions! {
    /// What changes only how fast a take goes by, and so is not recorded.
    pub(crate) enum Transport in "play" { FastForward }
    optional: [FastForward];
}

pub(super) const WIND_BACK_TICKS: u8 = 20;
const FAST_FORWARD_SPEED: u32 = 4;
const WARNING_TICKS: u32 = 6 * TICKS_PER_SECOND;

const PANEL: Rect = Rect::new((SCREEN.x - 164) / 2, 3, 164, 17);
/// The four tracks, from the top: each echo's, and the take's after the last of them.
const TRACKS: Rect = Rect::new(PANEL.min.x + 36, PANEL.min.y + 3, 105, 11);
const TRACK_SPACING: i32 = 3;
const RECORDING_COLOR: Color = Color::rgb(0xff_4a5a);
const WIND_BACK_TINT: Color = Color::rgb(0x70_e8ff);

pub(super) fn speed(state: &State<Reprise>, cx: &Context) -> u32 {
    if state.globals.takes.session.is_some() && cx.input.held(Transport::FastForward) {
        FAST_FORWARD_SPEED
    } else {
        1
    }
}

pub(super) fn draw(moment: &Moment, clock: u32, canvas: &mut Canvas) {
    let takes = &moment.now.globals.takes;
    if takes.session.is_none() || moment.now.finished() {
        return;
    }
    let has_room = takes.echo_tapes().len() < MAX_ECHOES;
    let is_recording = has_room && !takes.tape.is_full();
    let (label, color) = if speed(moment.now, moment.cx) > 1 && moment.own_player.is_none() {
        ("▶▶ 4×", Color::HIGHLIGHT)
    } else if is_recording {
        ("REC", RECORDING_COLOR)
    } else if has_room {
        ("END", Color::HIGHLIGHT)
    } else {
        ("3 of 3", Color::DIM)
    };

    let border = if is_recording {
        RECORDING_COLOR
    } else {
        Color::BORDER
    };
    canvas.panel(PANEL, border);
    let label_right = Vec2::new(TRACKS.min.x - 4, PANEL.min.y + 6);
    canvas.text(
        label,
        label_right,
        Text::new(color).anchored(Anchor::TopRight),
    );
    if is_recording {
        draw_viewfinder(canvas);
    }
    let is_lit = !moment.cx.settings().flashing || clock % TICKS_PER_SECOND < 40;
    if label == "REC" && is_lit {
        canvas.rounded(
            Rect::at(PANEL.min + Vec2::new(6, 6), Vec2::new(5, 5)),
            color,
        );
    }
    let elapsed_ticks = takes.elapsed_ticks(room_tick(moment.now));
    draw_tracks(takes, elapsed_ticks, canvas);

    let seconds_left = (MAX_TAKE_TICKS - takes.tape.ticks()).div_ceil(TICKS_PER_SECOND);
    let style = Text::new(Color::TEXT).anchored(Anchor::TopRight);
    canvas.text(
        &format!("{seconds_left}s"),
        (PANEL.max.x - 4, PANEL.min.y + 6),
        style,
    );
    // With echoes, the tape often runs out on the way to the exit, which is no mistake.
    let has_just_run_out = takes.tape.is_full() && elapsed_ticks < MAX_TAKE_TICKS + WARNING_TICKS;
    if has_just_run_out && takes.echo_tapes().is_empty() {
        let style = Text::new(Color::HIGHLIGHT).outlined().anchored(Anchor::Top);
        canvas.text("Out of tape", (SCREEN.x / 2, 46), style.zoom(2));
    }
    // In a menu or a replay, these keys do something else.
    if moment.cx.input.is_in::<Action>() {
        draw_keys(takes.echo_tapes().len(), is_recording, moment, canvas);
    }
}

fn draw_tracks(takes: &Takes, elapsed_ticks: u32, canvas: &mut Canvas) {
    let width_of =
        |ticks: u32| TRACKS.size().x * ticks.min(MAX_TAKE_TICKS) as i32 / MAX_TAKE_TICKS as i32;
    let mut draw_track = |index: usize, ticks, color| {
        let corner = TRACKS.min + Vec2::new(0, TRACK_SPACING * index as i32);
        canvas.fill(
            Rect::at(corner, Vec2::new(width_of(ticks).max(1), 2)),
            color,
        );
    };
    for index in 0..=MAX_ECHOES {
        draw_track(index, MAX_TAKE_TICKS, Color::INK);
    }
    let echo_count = takes.echo_tapes().len();
    for (index, tape) in takes.echo_tapes().iter().enumerate() {
        draw_track(index, tape.ticks(), echo_color(index));
    }
    let color = if echo_count < MAX_ECHOES {
        RECORDING_COLOR
    } else {
        Color::BORDER
    };
    draw_track(echo_count, takes.tape.ticks(), color);

    let playhead = TRACKS.min + Vec2::new(width_of(elapsed_ticks), -1);
    canvas.fill(
        Rect::at(playhead, Vec2::new(1, TRACKS.size().y + 2)),
        Color::TEXT,
    );
}

/// Marks the picture's corners, as a camera does while it records.
fn draw_viewfinder(canvas: &mut Canvas) {
    const ARM_PIXELS: i32 = 14;
    for x in [0, 1] {
        for y in [0, 1] {
            for size in [Vec2::new(ARM_PIXELS, 2), Vec2::new(2, ARM_PIXELS)] {
                let corner = Vec2::new(x * (SCREEN.x - size.x), y * (SCREEN.y - size.y));
                canvas.fill(Rect::at(corner, size), RECORDING_COLOR);
            }
        }
    }
}

/// Names only the keys that are of use now.
fn draw_keys(echo_count: usize, is_recording: bool, moment: &Moment, canvas: &mut Canvas) {
    let cx = moment.cx;
    let has_run_out = !is_recording && echo_count < MAX_ECHOES;
    let retake = if has_run_out {
        "out of tape: retake"
    } else {
        "retake"
    };
    let keys = [
        (Action::Echo, "echo", is_recording),
        (Action::Retake, retake, true),
        (Action::Discard, "discard echo", echo_count > 0),
        (Action::Clear, "clear", echo_count > 1),
    ];
    let mut hints = Vec::new();
    for (action, label, is_shown) in keys {
        if is_shown {
            hints.push((cx.input.prompt(action), label));
        }
    }
    // Time cannot be hurried for a friend over a network.
    if echo_count > 0 && moment.own_player.is_none() {
        hints.push((cx.input.prompt(Transport::FastForward), "fast-forward"));
    }
    draw_hints(canvas, SCREEN.y - 14, &hints);
}

/// Washes over the picture for a moment after winding back, which itself takes no time.
pub(super) fn draw_wind_back(ticks_left: u8, moment: &Moment, canvas: &mut Canvas) {
    if ticks_left == 0 {
        return;
    }
    let cx = moment.cx;
    let strength = if cx.settings().flashing { 5 } else { 2 };
    let age_ticks = u32::from(WIND_BACK_TICKS - ticks_left);
    let tint = WIND_BACK_TINT.alpha(ticks_left * strength);
    draw_winding_tape(tint, 5 * age_ticks, cx, canvas);
    if moment.is_backdrop {
        return;
    }
    let style = Text::new(Color::TEXT)
        .outlined()
        .anchored(Anchor::Top)
        .zoom(3);
    canvas.text("◀◀", (SCREEN.x / 2 - age_ticks as i32, 40), style);
}
