//! A whole level, with the paths and deaths of many runs on it.

use crate::app::Context;
use crate::assets::Image;
use crate::draw::{Canvas, Color, DrawList, Text};
use crate::replay::Route;
use crate::sim::{Run, Setup, Simulation};
use crate::stock::{Presenter, View, draw_deaths, draw_path, ghost_color};
use crate::value::{Rect, Vec2};
use crate::wording::count;
use crate::{Error, Result};

const MAX_PIXELS: i64 = 64_000_000;
const CAPTION_HEIGHT: i32 = 13;
/// With more runs than there are colours, they are drawn alike and faint, and add up where many went.
const MAX_NAMED: usize = 8;

pub(crate) struct Trail {
    pub name: String,
    pub route: Route,
}

pub(crate) fn draw_map<V: View>(
    title: &str,
    setup: &Setup<V::Game>,
    trails: &[Trail],
    scale: i32,
    cx: &Context,
) -> Result<Image> {
    let run = wide_awake(setup);
    let extent = V::extent(run.rules());
    let size = extent.size() + Vec2::new(0, CAPTION_HEIGHT);
    if i64::from(size.x) * i64::from(size.y) * i64::from(scale * scale) > MAX_PIXELS {
        let limit = format!(
            "the map is past the limit of {} million pixels",
            MAX_PIXELS / 1_000_000
        );
        return Err(Error::new(limit)
            .help(format_args!(
                "the level is {}×{} at `--scale 1`",
                size.x, size.y
            ))
            .unusable());
    }
    let (mut picture, mut list) = (
        Image::filled(size * scale, [0, 0, 0, 255]),
        DrawList::default(),
    );
    // A layer at a time, so that the list is never longer than one run's.
    let mut layer = |draw: &dyn Fn(&mut Canvas)| {
        let mut whole = Canvas::sized(&mut list, &cx.assets, size, scale);
        draw(
            &mut whole
                .inset(Rect::at(Vec2::ZERO, extent.size() * scale), scale)
                .seen_from(extent.min.into()),
        );
        list.rasterise_onto(&mut picture, cx.assets.atlas());
    };
    let presenter = Presenter::<V>::backdrop(&run);
    layer(&|canvas| {
        presenter
            .view
            .draw_map(&presenter.moment(&run, cx, 1.0), canvas);
        canvas.fill(extent, Color::INK.alpha(100));
    });
    let faint = Color::HIGHLIGHT.alpha((1200 / trails.len().max(1)).clamp(24, 160) as u8);
    for (index, trail) in trails.iter().enumerate() {
        let (width, color) = if trails.len() > MAX_NAMED {
            (1, faint)
        } else {
            (2, ghost_color(index))
        };
        layer(&|canvas| draw_path(&trail.route, width, color, canvas));
    }
    trails
        .iter()
        .for_each(|trail| layer(&|canvas| draw_deaths(&trail.route.deaths, extent, canvas)));

    let canvas = &mut Canvas::sized(&mut list, &cx.assets, size, scale);
    draw_caption(
        title,
        trails,
        Rect::new(0, size.y - CAPTION_HEIGHT, size.x, CAPTION_HEIGHT),
        canvas,
    );
    list.rasterise_onto(&mut picture, cx.assets.atlas());
    Ok(picture)
}

/// A run at its start, in which what is far from the player is there to be seen too.
fn wide_awake<S: Simulation>(setup: &Setup<S>) -> Run<S> {
    let mut run = Run::new(setup);
    let mut state = run.state().clone();
    run.state()
        .world
        .entities()
        .for_each(|entity| state.world.set_active(entity, true));
    run.restore(&state);
    run
}

fn draw_caption(title: &str, trails: &[Trail], strip: Rect, canvas: &mut Canvas) {
    let finishes = trails
        .iter()
        .filter(|trail| trail.route.is_finished)
        .count();
    let deaths: usize = trails.iter().map(|trail| trail.route.deaths.len()).sum();
    let totals = format!(
        "{title}: {}, {finishes} finished, {}",
        count(trails.len(), "run"),
        count(deaths, "death")
    );
    let names = trails
        .iter()
        .enumerate()
        .map(|(index, trail)| (format!("■ {}", trail.name), ghost_color(index)));
    canvas.fill(strip, Color::INK);
    let mut x = 5;
    for (text, color) in [(totals, Color::TEXT)]
        .into_iter()
        .chain(names.filter(|_| trails.len() <= MAX_NAMED))
    {
        x += 10
            + canvas.text_within(
                &text,
                (x, strip.min.y + 4),
                strip.max.x - x,
                Text::new(color),
            );
    }
}
