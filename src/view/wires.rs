//! Each channel's colour, and the wires from its plates to its gates and lifts.

use std::collections::BTreeSet;

use reprise_engine::draw::{Canvas, Color};
use reprise_engine::value::{Rect, Vec2};

use super::Moment;
use crate::rules::HERO;
use crate::rules::components::*;
use crate::rules::grid::{DOWN, LEFT, TILE, UP};

const COLORS: [Color; 6] = [
    Color::rgb(0x5f_d4ff),
    Color::rgb(0xff_7ac8),
    Color::rgb(0xff_f45c),
    Color::rgb(0xf4_f4f4),
    Color::rgb(0xff_5c50),
    Color::rgb(0x68_70ff),
];
/// Only so many of the nearest plates and gates are wired, since each plate joins each gate.
const MAX_WIRED: usize = 12;
const DASH_PIXELS: i32 = 6;

pub(crate) fn channel_color(channel: u8) -> Color {
    COLORS[usize::from(channel.wrapping_sub(1)) % COLORS.len()]
}

/// Where a wire begins or ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Terminal {
    pub channel: u8,
    pub feet: Vec2,
    pub is_on: bool,
}

pub(super) fn draw(moment: &Moment, clock: u32, canvas: &mut Canvas) {
    let world = &moment.now.world;
    let terminal = |channel, transform: &Transform, is_on| Terminal {
        channel,
        feet: transform.position,
        is_on,
    };
    let plates = world.query::<(&Plate, &Transform, &Animation)>();
    let plates = plates.map(|(plate, at, look)| terminal(plate.channel, at, look.pose == Pose::On));
    let gates = world.query::<(&Gate, &Transform)>();
    let gates = gates.map(|(gate, at)| terminal(gate.channel, at, false));
    let rooms = world.get::<Rooms>(HERO).copied();
    let lifts = world.query::<(&Driven, &Transform, &Path, &BoundingBox)>();
    let lifts = lifts.map(|(lift, at, path, bounds)| {
        let mut end = terminal(lift.channel, at, false);
        end.feet.y -= i32::from(bounds.above);
        // A press that sinks into the floor keeps its wire.
        if let Some(rooms) = rooms {
            end.feet.y = end.feet.y.min(rooms.area_around(path.origin + UP).max.y);
        }
        end
    });
    draw_wires(
        plates.collect(),
        gates.chain(lifts).collect(),
        rooms,
        clock,
        canvas,
    );
}

/// Joins each plate to each gate of its channel and its room. A row or a column of gates is one.
pub(crate) fn draw_wires(
    mut plates: Vec<Terminal>,
    gates: BTreeSet<Terminal>,
    rooms: Option<Rooms>,
    clock: u32,
    canvas: &mut Canvas,
) {
    let has_neighbour = |gate: Terminal, direction: Vec2| {
        let feet = gate.feet + direction * TILE;
        gates.contains(&Terminal { feet, ..gate })
    };
    let is_first = |&gate: &Terminal| !has_neighbour(gate, DOWN) && !has_neighbour(gate, LEFT);
    let mut gates: Vec<Terminal> = gates.iter().copied().filter(is_first).collect();

    let middle = canvas.bounds().centre();
    for terminals in [&mut plates, &mut gates] {
        terminals.sort_by_key(|end| (end.feet.x - middle.x).abs() + (end.feet.y - middle.y).abs());
        terminals.truncate(MAX_WIRED);
    }
    let room_of = |end: &Terminal| rooms.map(|rooms| rooms.area_around(end.feet + UP));
    for plate in &plates {
        for gate in &gates {
            if gate.channel == plate.channel && room_of(gate) == room_of(plate) {
                draw_wire(*plate, gate.feet, clock, canvas);
            }
        }
    }
}

/// A wire runs along under its plate, and then straight up or down. It flows while it is on.
fn draw_wire(plate: Terminal, end: Vec2, clock: u32, canvas: &mut Canvas) {
    // Each channel has a lane of its own, so that wires side by side stay apart.
    let lane = i32::from(plate.channel % 3);
    let below_plate = plate.feet + Vec2::new(0, 5 + 3 * lane);
    let end = end + Vec2::new(3 * (lane - 1), 0);
    let corners = [
        plate.feet,
        below_plate,
        Vec2::new(end.x, below_plate.y),
        end,
    ];

    let color = channel_color(plate.channel);
    let flow = if plate.is_on {
        (clock / 2 % DASH_PIXELS as u32) as i32
    } else {
        0
    };
    let visible = canvas.bounds();
    for pair in corners.windows(2) {
        let clamp = |point: Vec2| {
            let outside = visible.grown(2);
            Vec2::new(
                point.x.clamp(outside.min.x, outside.max.x),
                point.y.clamp(outside.min.y, outside.max.y),
            )
        };
        let from = clamp(pair[0]);
        let to = clamp(pair[1]);
        let line = Rect::at(from, Vec2::new(1, 1)).union(Rect::at(to, Vec2::new(1, 1)));
        canvas.fill(line.grown(1), Color::INK.alpha(110));
        canvas.fill(line, color.alpha(if plate.is_on { 255 } else { 130 }));
        if plate.is_on {
            let forward = (to.x - from.x + to.y - from.y).signum();
            let is_spark = |pixel: &Vec2| (pixel.x + pixel.y - flow * forward) % DASH_PIXELS == 0;
            for pixel in line.points().filter(is_spark) {
                canvas.fill(Rect::at(pixel, Vec2::new(1, 1)), Color::WHITE);
            }
        }
    }
}
