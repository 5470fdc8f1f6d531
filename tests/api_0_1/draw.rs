//! `engine::draw` and `engine::assets`.

use std::fmt::Debug;
use std::ops::{Add, Sub};
use std::panic::RefUnwindSafe;

use reprise::engine::Result;
use reprise::engine::assets::{Assets, Image};
use reprise::engine::draw::{Anchor, Canvas, Color, DrawList, Point, Quad, SCREEN, Sprite, Text};
use reprise::engine::files::Data;
use reprise::engine::value::{Name, Rect, Vec2};

use crate::{Auto, field};

pub fn assets() {
    implements!(Assets: Auto);
    let _: fn(&Data) -> Result<Assets> = Assets::load;
    let _: fn(&Assets, Name) -> bool = Assets::has_sound;

    implements!(Image: Clone + Eq + Auto);
    let _: fn(&[u8]) -> Result<Image> = Image::from_png;
    let _: fn(&Image) -> Result<Vec<u8>> = Image::to_png;
    let _: fn(&Image) -> Vec2 = Image::size;
    let _: fn(&Image) -> &[u8] = Image::bytes;
    let _: fn(&Image, i32) -> &[[u8; 4]] = Image::row;
}

pub fn canvas<'a, P: Into<Point>>(_: Canvas<'a>) {
    implements!(Canvas<'a>: Send + Sync + Unpin + RefUnwindSafe);
    const _: Vec2 = SCREEN;
    let _: for<'b> fn(&'b mut Canvas<'a>, Point) -> Canvas<'b> = Canvas::seen_from;
    let _: fn(&Canvas<'a>) -> Rect = Canvas::bounds;
    let _: fn(&mut Canvas<'a>, Rect, Color) = Canvas::fill;
    let _: fn(&mut Canvas<'a>, P, Vec2, Color) = Canvas::fill_at;
    let _: fn(&mut Canvas<'a>, Rect, Color) = Canvas::outline;
    let _: fn(&mut Canvas<'a>, Rect, Color) = Canvas::rounded;
    let _: fn(&mut Canvas<'a>, Rect, Color) = Canvas::panel;
    let _: fn(&Canvas<'a>, Sprite) -> Option<Vec2> = Canvas::sprite_size;
    let _: fn(&mut Canvas<'a>, Sprite, P) = Canvas::sprite;
    let _: fn(&Canvas<'a>, &str, Text) -> i32 = Canvas::text_width;
    let _: fn(&mut Canvas<'a>, &str, P, Text) -> i32 = Canvas::text;
    let _: for<'t> fn(&Canvas<'a>, &'t str, i32, Text) -> Vec<&'t str> = Canvas::wrap;
}

pub fn draw_list(quad: Quad) {
    implements!(DrawList: Clone + Debug + Default + Eq + Auto);
    let _: fn(&DrawList) -> &[Quad] = DrawList::quads;

    implements!(Quad: Copy + Debug + Eq + Auto);
    field::<Rect>(&quad.target);
    field::<Rect>(&quad.source);
    field::<bool>(&quad.flipped);
    field::<Color>(&quad.tint);
}

pub fn color() {
    implements!(Color: Copy + Debug + Eq + Auto);
    const _: [Color; 4] = [Color::WHITE, Color::INK, Color::PANEL, Color::BORDER];
    const _: [Color; 3] = [Color::DIM, Color::TEXT, Color::HIGHLIGHT];
    const _: [Color; 3] = [Color::GOOD, Color::BAD, Color::rgb(0x102030).alpha(128)];
    let _: fn([u8; 4]) -> Color = Color;
    let _: fn(u32) -> Color = Color::rgb;
    let _: fn(Color, u8) -> Color = Color::alpha;
}

pub fn point(x: f64, y: f64) {
    implements!(Point: Copy + Debug + Default + PartialEq + From<Vec2> + From<(i32, i32)> + Auto);
    implements!(Point: Add<Output = Point> + Sub<Output = Point>);
    const _: Point = Point::new(0.5, 0.5);
    let _: Point = Point { x, y };
    let _: fn(f64, f64) -> Point = Point::new;
    let _: fn(Point, Point, f64) -> Point = Point::toward;
    let _: fn(Point) -> Vec2 = Point::pixel;
}

pub fn sprite() {
    implements!(Sprite: Copy + Debug + Auto);
    const _: Sprite = Sprite::new(Name::new("hero"));
    let _: fn(Name) -> Sprite = Sprite::new;
    let _: fn(Sprite, u32) -> Sprite = Sprite::aged;
    let _: fn(Sprite) -> Sprite = Sprite::once;
    let _: fn(Sprite, Color) -> Sprite = Sprite::tinted;
    let _: fn(Sprite, f64, f64) -> Sprite = Sprite::stretched;
    let _: fn(Sprite, u32) -> Sprite = Sprite::frame;
    let _: fn(Sprite, Anchor) -> Sprite = Sprite::anchored;
    let _: fn(Sprite, bool) -> Sprite = Sprite::flipped;
    let _: fn(Sprite, Rect) -> Sprite = Sprite::part;

    implements!(Anchor: Copy + Debug + Eq + Auto);
    variants!(Anchor: TopLeft Top TopRight Centre Bottom);
}

pub fn text() {
    implements!(Text: Copy + Debug + Auto);
    const SMALL: Text = Text::new(Color::TEXT).font(Name::new("small"));
    const _: Text = SMALL.zoom(2).anchored(Anchor::Top).outlined();
    let _: fn(Color) -> Text = Text::new;
    let _: fn(Text, Name) -> Text = Text::font;
    let _: fn(Text, i32) -> Text = Text::zoom;
    let _: fn(Text, Anchor) -> Text = Text::anchored;
    let _: fn(Text) -> Text = Text::outlined;
}
