//! A picture of where one run gains and loses time against another.

use crate::app::Context;
use crate::assets::Image;
use crate::draw::{Anchor, Canvas, Color, DrawList, Text};
use crate::replay::{Comparison, Track, rescale};
use crate::sim::clock;
use crate::stock::{draw_delta_graph, time_gap};
use crate::value::{Rect, Vec2};

const SIZE: Vec2 = Vec2::new(560, 220);
const SCALE: i32 = 2;
const GRAPH: Rect = Rect::new(44, 42, 500, 150);
const TIME_LABEL_COUNT: u32 = 5;

/// Draws the gap along the first run, whose track this is, with its splits, deaths and worst losses.
pub(crate) fn draw_plot(
    names: [&str; 2],
    track: &Track,
    comparison: &Comparison,
    cx: &Context,
) -> Image {
    let mut list = DrawList::default();
    let canvas = &mut Canvas::with_size(&mut list, &cx.assets, SIZE, SCALE);
    canvas.fill(Rect::at(Vec2::ZERO, SIZE), Color::INK);
    let [first_time, second_time] = comparison.ticks.map(clock);
    let title = format!(
        "{} ({first_time}) against {} ({second_time})",
        names[0], names[1]
    );
    canvas.text_within(&title, (8, 7), SIZE.x - 16, Text::new(Color::TEXT));
    let legend = "Up is behind. Lines are splits, crosses are deaths, \
                  and bands are the stretches that cost most.";
    canvas.text(legend, (8, 17), Text::new(Color::BORDER));

    let x_of = |tick| GRAPH.min.x + rescale(tick, track.ticks(), GRAPH.size().x as u32 - 1) as i32;
    let column = |left: i32, right: i32| Rect::new(left, GRAPH.min.y, right - left, GRAPH.size().y);
    let centred = |color| Text::new(color).anchored(Anchor::Top);
    for stretch in comparison.costliest(3) {
        let band = column(
            x_of(stretch.start_ticks[0]),
            x_of(stretch.end_ticks()[0]) - 1,
        );
        canvas.fill(band, Color::HIGHLIGHT.alpha(25));
        let (loss, _) = time_gap(stretch.ticks[0], stretch.ticks[1]);
        canvas.text(
            &loss,
            (band.centre().x, GRAPH.min.y - 9),
            centred(Color::HIGHLIGHT),
        );
    }
    for &(_, tick) in &track.splits {
        canvas.fill(column(x_of(tick), x_of(tick) + 1), Color::BORDER);
    }
    let [top, bottom] = draw_delta_graph(comparison, GRAPH, canvas);
    for &tick in &track.death_ticks {
        canvas.text("x", (x_of(tick), GRAPH.max.y + 2), centred(Color::BAD));
    }

    for (gap, y) in [(top, GRAPH.min.y), (bottom, GRAPH.max.y - 5)] {
        let (label, _) = time_gap(gap.max(0) as u32, (-gap).max(0) as u32);
        let style = Text::new(Color::DIM).anchored(Anchor::TopRight);
        canvas.text(&label, (GRAPH.min.x - 4, y), style);
    }
    for number in 0..=TIME_LABEL_COUNT {
        let tick = rescale(number, TIME_LABEL_COUNT, track.ticks());
        canvas.text(
            &clock(tick),
            (x_of(tick), GRAPH.max.y + 13),
            centred(Color::DIM),
        );
    }
    list.rasterise()
}
