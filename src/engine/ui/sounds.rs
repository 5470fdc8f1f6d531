//! The sounds that all menus share.

use crate::engine::app::{Context, Next};
use crate::engine::value::Name;

pub(crate) const MOVE_SOUND: Name = Name::new("menu_move");
pub(crate) const CONFIRM_SOUND: Name = Name::new("menu_confirm");
const BACK_SOUND: Name = Name::new("menu_back");

/// Leaves a menu, with the sound of that.
pub(crate) fn go_back(cx: &mut Context) -> Next {
    cx.play_sound(BACK_SOUND);
    Next::Pop(1)
}
