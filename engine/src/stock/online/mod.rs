//! The scene of a match over a network, from hosting or joining until one player goes.

mod drawing;
mod hosting;
mod join_form;
mod menus;
mod slow_updates;

use std::net::SocketAddr;
use std::time::Instant;

pub(crate) use hosting::Hosting;
use join_form::{JoinForm, Outcome};
use menus::{Page, PageKind};

use slow_updates::SlowUpdates;

use super::recorder::report;
use super::{Ending, Presenter, View};
use crate::Result;
use crate::app::{Context, Next, Scene, print_error};
use crate::draw::Canvas;
use crate::files::Data;
use crate::input::{Menu, PLAY};
use crate::net::{self, Code, End, Link, Recordings, Ticker, Udp};
use crate::replay::Destination;
use crate::sim::{Action, Frame, Simulation};
use crate::ui::go_back;
use crate::value::Name;

/// The finish is seen for this long before its menu comes, so that a late press chooses nothing.
const RESULTS_DELAY_TICKS: u32 = 50;

type GameFrame<V> = Frame<<<V as View>::Game as Simulation>::Action>;
type OnResult<S> = Box<dyn FnMut(Ending<S>, &mut Context)>;

/// Two players over a network, with rollback. It serves any game for two or more, but no web page.
///
/// The host is the first player and chooses the levels. Both play with the first player's bindings,
/// and both get a recording of each level.
///
/// ```no_run
/// # use reprise_engine::example::WalkView as MyView;
/// use reprise_engine::app::{Context, Next};
/// use reprise_engine::stock::Online;
///
/// fn on_title_choice(wants_to_host: bool, cx: &Context) -> reprise_engine::Result<Next> {
///     let scene = if wants_to_host {
///         Online::<MyView>::host(&cx.folders.data)?
///     } else {
///         Online::<MyView>::join()
///     };
///     Ok(Next::Push(Box::new(scene)))
/// }
/// ```
pub struct Online<V: View> {
    role: Role<V::Game>,
    session: Option<net::Session<V::Game>>,
    destination: Destination,
    recordings: Option<Recordings<V::Game>>,
    /// The number of the round that is shown, and its view.
    shown: Option<(u32, Presenter<V>)>,
    /// How long that round has been finished or lost.
    over_ticks: u32,
    slow_updates: SlowUpdates,
    page: Option<Page>,
    is_covered: bool,
    on_result: Option<OnResult<V::Game>>,
}

enum Role<S: Simulation> {
    Host(Hosting<S>),
    Guest(JoinForm),
}

impl<V: View> Online<V> {
    /// Waits for a guest on the usual port, with a random code, to play the bundled levels.
    ///
    /// The port is open only while the scene is on the stack. If it cannot be opened, the scene
    /// says so.
    ///
    /// # Errors
    /// If the game is for one player, or its levels cannot be read.
    pub fn host(data: &Data) -> Result<Self> {
        Ok(Self::hosting(Hosting::of_bundled_levels(data)?, None))
    }

    /// Asks for a host's address and code, and joins.
    pub fn join() -> Self {
        Self::new(Role::Guest(JoinForm::default()), None)
    }

    /// `session` is one that [`Hosting::open`] has made, if the port is open already.
    pub(crate) fn hosting(
        hosting: Hosting<V::Game>,
        session: Option<net::Session<V::Game>>,
    ) -> Self {
        Self::new(Role::Host(hosting), session)
    }

    pub(crate) fn joined(session: net::Session<V::Game>, host: SocketAddr, code: &Code) -> Self {
        let form = JoinForm::filled(&host.to_string(), &code.to_string());
        Self::new(Role::Guest(form), Some(session))
    }

    fn new(role: Role<V::Game>, session: Option<net::Session<V::Game>>) -> Self {
        Self {
            role,
            session,
            destination: Destination::Automatic,
            recordings: None,
            shown: None,
            over_ticks: 0,
            slow_updates: SlowUpdates::default(),
            page: None,
            is_covered: false,
            on_result: None,
        }
    }

    pub(crate) fn recording_to(self, destination: Destination) -> Self {
        Self {
            destination,
            ..self
        }
    }

    /// Calls `on_result` once both sides agree that a level is finished or lost, to save progress.
    #[must_use]
    pub fn on_result(
        mut self,
        on_result: impl FnMut(Ending<V::Game>, &mut Context) + 'static,
    ) -> Self {
        self.on_result = Some(Box::new(on_result));
        self
    }

    fn round(&self) -> Option<&net::Round<V::Game>> {
        self.session.as_ref()?.round()
    }

    /// Opens the host's port, or the guest's form.
    fn begin(&mut self, cx: &Context) {
        self.shown = None;
        self.page = None;
        match &mut self.role {
            Role::Guest(form) => form.reopen(cx),
            Role::Host(hosting) if self.session.is_none() => match hosting.open() {
                Ok(session) => self.session = Some(session),
                Err(error) => return self.show_end(&End::Failed(error), cx),
            },
            Role::Host(_) => {}
        }
        if self.session.is_some() {
            self.open(PageKind::Lobby);
        }
    }

    fn update_form(&mut self, cx: &mut Context) -> Next {
        let Role::Guest(form) = &mut self.role else {
            return Next::Stay;
        };
        let (host, code) = match form.update(cx) {
            Outcome::Typing => return Next::Stay,
            Outcome::Cancelled => return go_back(cx),
            Outcome::Found(host, code) => (host, code),
        };
        match Udp::connect(host) {
            Ok(socket) => {
                let link = Link::join::<V::Game>(socket, host, &code);
                self.session = Some(net::Session::new(link));
                self.open(PageKind::Lobby);
            }
            Err(error) => self.show_end(&End::Failed(error), cx),
        }
        Next::Stay
    }

    /// The match goes on under any menu, since the other player cannot be paused.
    fn update_match(&mut self, cx: &mut Context) {
        let frame = self.live_frame(cx);
        let Some(session) = &self.session else { return };
        if let (Some((_, presenter)), Some(round)) = (&mut self.shown, session.round()) {
            presenter.save_previous_state(round.run());
        }
        let end = self.update_session(frame, cx);
        self.update_view(cx);
        self.update_result(cx);
        if let Some(end) = end {
            self.show_end(&end, cx);
        }
    }

    /// Returns the end of the match, in the tick that it comes.
    fn update_session(&mut self, frame: GameFrame<V>, cx: &Context) -> Option<End> {
        let session = self.session.as_mut()?;
        let had_ended = session.end().is_some();
        session.input_delay = cx.preferences().input_delay;
        let start = Instant::now();
        session.update(frame);
        if self.slow_updates.are_too_many_after(start.elapsed()) {
            session.give_up();
        }
        if let Some(saving) = self.recordings.as_mut()?.follow(session, &cx.worker.exit) {
            // The program waits for the worker at exit, and thereby for this save.
            cx.worker.run("await recording", move || saving.join());
        }
        session.end().filter(|_| !had_ended).cloned()
    }

    fn live_frame(&self, cx: &Context) -> GameFrame<V> {
        let (Some(session), Some((_, presenter))) = (&self.session, &self.shown) else {
            return Frame::EMPTY;
        };
        let Some(round) = session.round().filter(|_| self.page.is_none()) else {
            return Frame::EMPTY;
        };
        let pointer = presenter.world_position(cx.pointer_in(V::SIZE));
        let position = V::Game::position_of(round.run().state(), session.player());
        cx.input.frame_from(pointer, &|_| position)
    }

    fn update_view(&mut self, cx: &mut Context) {
        let Some(session) = &self.session else { return };
        let Some(round) = session.round() else { return };
        match &mut self.shown {
            Some((number, presenter)) if *number == round.number => {
                presenter.view.update(round.run(), cx);
            }
            _ => {
                let presenter = Presenter::for_player(session.player(), round.run());
                self.shown = Some((round.number, presenter));
                self.over_ticks = 0;
                self.page = None;
            }
        }
    }

    fn update_result(&mut self, cx: &mut Context) {
        let Some(session) = &self.session else { return };
        let is_over = |round: &&net::Round<_>| round.is_done() && round.confirmed().is_over();
        let Some(round) = session.round().filter(is_over) else {
            return;
        };
        self.over_ticks = self.over_ticks.saturating_add(1);
        if let (1, Some(on_result)) = (self.over_ticks, &mut self.on_result) {
            let ending = Ending {
                level: &round.level.to_string(),
                own_player: Some(session.player()),
                setup: &round.setup,
                state: round.confirmed(),
                is_assisted: session.has_tool(),
            };
            on_result(ending, cx);
        }
        if self.over_ticks == RESULTS_DELAY_TICKS && self.page.is_none() {
            self.open(PageKind::Results);
        }
    }

    fn show_end(&mut self, end: &End, cx: &Context) {
        let error = match (end, &self.session, &self.recordings) {
            (End::Failed(error), ..) => Some(error.clone()),
            (End::Desync, Some(session), Some(files)) => Some(files.report_desync(session)),
            _ => None,
        };
        if let Some(error) = &error {
            print_error("error", error);
        }
        self.page = Some(self.end_page(error.as_ref(), cx));
    }

    fn has_left(&self) -> bool {
        let end = self.session.as_ref().and_then(net::Session::end);
        matches!(end, Some(End::Left))
    }

    fn is_typing(&self) -> bool {
        self.session.is_none() && self.page.is_none()
    }
}

impl<V: View> Scene for Online<V> {
    fn context(&self) -> &'static str {
        if self.page.is_some() || self.is_typing() {
            Menu::CONTEXT
        } else {
            PLAY
        }
    }

    fn can_be_slowed(&self) -> bool {
        false
    }

    fn load(&mut self, cx: &mut Context) {
        let notifier = cx.notices.notifier.clone();
        let home = cx.folders.home.clone();
        let notify = move |update| report(update, &notifier);
        let mut recordings = Recordings::new(home, self.destination.clone(), notify);
        recordings.runner_name = cx.preferences().name.clone();
        self.recordings = Some(recordings);
        cx.input.set_players(1);
        self.begin(cx);
        self.update_details(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.is_covered = false;
        let next = if self.is_typing() {
            self.update_form(cx)
        } else {
            self.update_menus(cx)
        };
        self.update_match(cx);
        self.update_details(cx);
        if self.has_left() {
            return Next::Pop(1);
        }
        if cx.input.is_in::<Menu>() != (self.context() == Menu::CONTEXT) {
            cx.input.enter(self.context());
        }
        next
    }

    fn update_covered(&mut self, cx: &mut Context) {
        self.is_covered = true;
        self.update_match(cx);
    }

    fn draw(&self, cx: &Context, canvas: &mut Canvas, blend: f64) {
        self.draw_match(cx, canvas, blend);
        match (&self.page, &self.role) {
            _ if self.is_covered => {}
            (Some(page), _) => self.draw_page(page, cx, canvas),
            (None, Role::Guest(form)) if self.is_typing() => form.draw(canvas),
            (None, _) => {}
        }
    }

    fn is_overlay(&self) -> bool {
        self.shown.is_none()
    }

    fn music(&self) -> Option<Name> {
        let (_, presenter) = self.shown.as_ref()?;
        presenter.view.music(self.round()?.run().rules())
    }

    /// When the window closes, this takes a moment to agree on the last tick with the other side.
    fn unload(&mut self, cx: &mut Context) {
        let Some(session) = self.session.as_mut().filter(|it| it.end().is_none()) else {
            return;
        };
        session.leave();
        let mut ticker = Ticker::default();
        while self.session.as_ref().is_some_and(|it| it.end().is_none()) {
            ticker.wait();
            self.update_session(Frame::EMPTY, cx);
        }
    }
}
