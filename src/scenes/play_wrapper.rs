//! What the scenes that wrap the stock play scene have in common.

/// Implements the methods of `Scene` that a wrapper leaves wholly to its field `play`.
///
/// They all have defaults, so the compiler would not notice one that a wrapper left out.
macro_rules! forward_to_play {
    () => {
        fn context(&self) -> &'static str {
            self.play.context()
        }

        fn update_covered(&mut self, cx: &mut Context) {
            self.play.update_covered(cx);
        }

        fn notice_area(&self, cx: &Context) -> Option<reprise_engine::value::Rect> {
            self.play.notice_area(cx)
        }

        fn music(&self) -> Option<reprise_engine::value::Name> {
            self.play.music()
        }

        fn caption(&self) -> Option<reprise_engine::app::Caption> {
            self.play.caption()
        }
    };
}

pub(super) use forward_to_play;
