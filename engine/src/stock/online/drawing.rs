//! The match with its ping and its notices, and the host's invitation.

use super::menus::{INVITATION_SIZE, Page, PageKind};
use super::{Hosting, Online, Role};
use crate::app::Context;
use crate::draw::{Anchor, Canvas, Color, SCREEN, Text};
use crate::input::Menu;
use crate::net::{Round, Session};
use crate::sim::{Simulation, TICKS_PER_SECOND};
use crate::stock::View;
use crate::ui::draw_action_hints;
use crate::wording::printable;

const MIDDLE: i32 = SCREEN.x / 2;
/// A shorter wait than this passes before it could be read.
const STALL_NOTICE_TICKS: u32 = TICKS_PER_SECOND / 3;
/// From here on the other player visibly jumps about.
const BAD_PING_MS: u32 = 150;
const INVITATION_WIDTH: i32 = INVITATION_SIZE.x - 4;

impl<V: View> Online<V> {
    pub(super) fn draw_match(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        let (Some(session), Some((_, presenter))) = (&self.session, &self.shown) else {
            return;
        };
        let Some(round) = session.round() else { return };
        canvas.fitted(V::SIZE, |picture| {
            presenter.draw(round.run(), cx, picture, blend);
        });
        if session.end().is_some() {
            return;
        }

        let style = |color| Text::new(color).outlined().anchored(Anchor::Top);
        if let Some(ping_ms) = session.ping_ms() {
            let color = if ping_ms < BAD_PING_MS {
                Color::TEXT
            } else {
                Color::BAD
            };
            let style = style(color).anchored(Anchor::TopRight);
            canvas.text(
                &format!("Ping {ping_ms} ms"),
                (SCREEN.x - 6, SCREEN.y - 11),
                style,
            );
        }
        if self.page.is_some() {
            return;
        }
        if let Some(notice) = self.notice(session, round) {
            canvas.text(&notice, (MIDDLE, 56), style(Color::HIGHLIGHT));
        } else if round.countdown_ticks > 0 {
            let title = printable(round.setup.title().unwrap_or_default());
            canvas.text_within(&title, (MIDDLE, 52), 300, style(Color::TEXT).zoom(2));
            let beats = (round.countdown_ticks * 3).div_ceil(Round::<V::Game>::COUNTDOWN_TICKS);
            canvas.text(
                &beats.to_string(),
                (MIDDLE, 72),
                style(Color::HIGHLIGHT).zoom(4),
            );
        }
    }

    /// What the match is waiting for, if anything.
    fn notice(&self, session: &Session<V::Game>, round: &Round<V::Game>) -> Option<String> {
        let is_guest = matches!(self.role, Role::Guest(_));
        if let Some(percent) = session.download_percent() {
            Some(format!("Getting the level… {percent}%"))
        } else if !round.has_peer() && !is_guest {
            Some("Sending the level…".to_owned())
        } else if round.is_done() {
            is_guest.then(|| "The host chooses what comes next".to_owned())
        } else {
            let is_stalled = round.stalled_ticks > STALL_NOTICE_TICKS;
            is_stalled.then(|| "Waiting for the other player…".to_owned())
        }
    }

    pub(super) fn draw_page(&self, page: &Page, cx: &Context, canvas: &mut Canvas) {
        page.dialog.draw(canvas);
        if let (PageKind::Lobby, Role::Host(hosting)) = (page.kind, &self.role) {
            draw_invitation(hosting, page.dialog.body_top(), canvas);
        }
        let hints = [(Menu::Confirm, "choose"), (Menu::Back, "back")];
        draw_action_hints(canvas, SCREEN.y - 15, &hints, cx);
    }
}

fn draw_invitation<S: Simulation>(hosting: &Hosting<S>, top: i32, canvas: &mut Canvas) {
    let mut line = |text: &str, y: i32, color, zoom| {
        let style = Text::new(color).anchored(Anchor::Top);
        let fits = canvas.text_width(text, style.zoom(zoom)) <= INVITATION_WIDTH;
        let style = style.zoom(if fits { zoom } else { 1 });
        canvas.text_within(text, (MIDDLE, top + y), INVITATION_WIDTH, style);
    };
    let addresses = Vec::from_iter(hosting.addresses.iter().map(ToString::to_string));
    let port = hosting.listen.port();
    let instruction = "They choose Join, and type this address and code:";
    line(instruction, 2, Color::DIM, 1);
    line(&addresses.join("  or  "), 17, Color::TEXT, 2);
    line(&printable(&hosting.code.to_string()), 35, Color::GOOD, 2);
    let advice = format!("Beyond your own network, your router must forward UDP port {port}.");
    line(&advice, 57, Color::DIM, 1);
}
