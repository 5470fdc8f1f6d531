//! The actions that work in every scene.

use super::Context;
use crate::draw::DrawList;
use crate::files::write_atomically;
use crate::sim::Action;

crate::actions! {
    pub(crate) enum Global in "global" {
        /// Saves the picture in the user's folder.
        Screenshot,
        /// Switches between a window and the whole screen.
        Fullscreen,
        /// Shows or hides a graph of how long frames take.
        ShowFrameTimes,
    }
    optional: [Screenshot, Fullscreen, ShowFrameTimes];
}

crate::actions! {
    /// Switches for debug views. A game that draws them adds these to its controls, and asks [`Context::is_on`].
    #[allow(missing_docs)]
    #[non_exhaustive]
    pub enum Inspect in "global" { HideTextures, ShowBoxes, ShowGrid }
    optional: [HideTextures, ShowBoxes, ShowGrid];
}

impl Context {
    /// Whether a debug view is switched on.
    pub fn is_on(&self, view: Inspect) -> bool {
        self.inspecting.contains(&view)
    }

    pub(super) fn follow_switches(&mut self) {
        for &view in Inspect::ALL
            .iter()
            .filter(|&&view| self.input.pressed_if_known(view))
        {
            if !self.inspecting.remove(&view) {
                self.inspecting.insert(view);
            }
        }
        if self.input.pressed_if_known(Global::Fullscreen) {
            let mut settings = *self.settings();
            settings.fullscreen ^= true;
            self.set_settings(settings);
        }
    }

    pub(super) fn save_screenshot(&self, list: DrawList) {
        let (assets, notifier) = (self.assets.clone(), self.notices.notifier.clone());
        let path = self.folders.home.new_screenshot();
        self.worker.run("save screenshot", move || {
            match list
                .rasterise(assets.atlas())
                .to_png()
                .and_then(|png| write_atomically(&path, &png))
            {
                Ok(()) => notifier.file("Saved", &path),
                Err(error) => notifier.warn(&error),
            }
        });
    }
}
