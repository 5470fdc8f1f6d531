use super::{Ghost, Ghosts};
use crate::draw::{Anchor, Canvas, Color, Point, SCREEN, Text};
use crate::replay::{Landmark, LandmarkKind, Playback};
use crate::sim::{Simulation, TICKS_PER_SECOND, clock};
use crate::stock::{Moment, View};
use crate::value::{Rect, Vec2};

const GAP_SHOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
const NAME_WIDTH: i32 = 60;
/// Nearer to the player than this, a ghost fades and loses its name, so as not to hide what matters.
const CROWDING_PIXELS: i32 = 24;

pub(crate) fn ghost_color(index: usize) -> Color {
    const COLORS: [u32; 8] = [
        0x70_e8ff, 0xff_90e0, 0xb0_ff80, 0xff_b860, 0xb8_a0ff, 0xff_f080, 0x60_ffc8, 0x80_a8ff,
    ];
    Color::rgb(COLORS[index % COLORS.len()])
}

/// `-0.45` in green, or `+1.20` in red.
#[doc(hidden)]
pub fn gap(ticks: u32, other: u32) -> (String, Color) {
    let (sign, color) = match ticks.cmp(&other) {
        std::cmp::Ordering::Less => ("-", Color::GOOD),
        std::cmp::Ordering::Equal => ("", Color::TEXT),
        std::cmp::Ordering::Greater => ("+", Color::BAD),
    };
    let time = clock(ticks.abs_diff(other));
    let short = time
        .strip_prefix("0:0")
        .or(time.strip_prefix("0:"))
        .unwrap_or(&time);
    (format!("{sign}{short}"), color)
}

impl<S: Simulation> Ghosts<S> {
    /// On a canvas in world pixels.
    pub(in crate::stock) fn draw<V: View<Game = S>>(&self, main: &Moment<S>, canvas: &mut Canvas) {
        for (index, ghost) in self.all().enumerate().filter(|_| !self.is_hidden) {
            ghost.draw::<V>(main, ghost_color(index), canvas);
        }
    }

    /// For a while after a checkpoint: its time, and the gap to each ghost that passed it too.
    pub(in crate::stock) fn draw_gaps(&self, main: &Playback<S>, canvas: &mut Canvas) {
        let Some(Landmark { tick, kind }) =
            main.landmarks(|landmarks| recent_split(landmarks, main.tick()))
        else {
            return;
        };
        let passed = |landmarks: &[Landmark]| {
            landmarks
                .iter()
                .find(|it| it.kind == kind)
                .map(|it| it.tick)
        };
        let rivals = self
            .all()
            .enumerate()
            .map(|(index, it)| (&*it.name, ghost_color(index), it.playback.landmarks(passed)));
        let record = self
            .own
            .is_none()
            .then(|| ("Best", Color::TEXT, passed(&self.record)));
        let rows: Vec<_> = rivals
            .chain(record)
            .filter_map(|(name, color, theirs)| Some((name, color, theirs?)))
            .collect();

        let (right, style) = (SCREEN.x - 8, |color| {
            Text::new(color).outlined().anchored(Anchor::TopRight)
        });
        if kind != LandmarkKind::Finish {
            canvas.text(
                &format!("Split  {}", clock(tick)),
                (right, 19),
                style(Color::HIGHLIGHT),
            );
        }
        for (y, (name, color, theirs)) in (29..).step_by(9).zip(rows) {
            let (gap, standing) = gap(tick, theirs);
            let width = canvas.text(&gap, (right, y), style(standing));
            canvas.text_within(
                name,
                (right - width.max(20) - 4, y),
                NAME_WIDTH,
                style(color),
            );
        }
    }
}

fn recent_split(landmarks: &[Landmark], now: u32) -> Option<Landmark> {
    let past = landmarks[..landmarks.partition_point(|landmark| landmark.tick <= now)]
        .iter()
        .rev();
    past.take_while(|it| now - it.tick < GAP_SHOWN_TICKS)
        .find(|it| it.kind != LandmarkKind::Death)
        .copied()
}

impl<S: Simulation> Ghost<S> {
    fn draw<V: View<Game = S>>(&self, main: &Moment<S>, color: Color, canvas: &mut Canvas) {
        let run = self.playback.run();
        let (Some(before), Some(at)) = (S::player(&self.before), S::player(run.state())) else {
            return;
        };
        let apart = S::player(main.now).map_or(CROWDING_PIXELS, |it| {
            (it.x - at.x).abs().max((it.y - at.y).abs())
        });
        let alpha = 60 + 110 * apart.min(CROWDING_PIXELS) / CROWDING_PIXELS;
        let moment = Moment {
            rules: run.rules(),
            before: &self.before,
            now: run.state(),
            ..*main
        };
        V::draw_ghost(&moment, color.alpha(alpha as u8), canvas);

        let (seen, style) = (
            canvas.bounds(),
            Text::new(color).outlined().anchored(Anchor::Centre),
        );
        if !seen.grown(8).contains(at) {
            draw_pointer(at, seen, style, canvas);
        } else if apart >= CROWDING_PIXELS {
            let head = Point::from(before).toward(at.into(), main.blend) - Point::new(0.0, 28.0);
            canvas.text_within(&self.name, head, NAME_WIDTH, style);
        }
    }
}

/// An arrow at the edge of the picture, toward a ghost that is beyond it.
fn draw_pointer(at: Vec2, seen: Rect, style: Text, canvas: &mut Canvas) {
    let arrow = match at {
        _ if at.x < seen.min.x => "◀",
        _ if at.x >= seen.max.x => "▶",
        _ if at.y < seen.min.y => "▲",
        _ => "▼",
    };
    let inside = at - seen.min - Vec2::new(0, 10);
    let place = (
        inside.x.clamp(5, SCREEN.x - 5),
        inside.y.clamp(5, SCREEN.y - 5),
    );
    canvas.seen_from(Point::default()).text(arrow, place, style);
}
