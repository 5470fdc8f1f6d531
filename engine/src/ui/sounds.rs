//! The sounds that all menus share.

use crate::app::{Context, Next};
use crate::value::Name;

pub const MOVE_SOUND: Name = Name::new("menu_move");
pub const CONFIRM_SOUND: Name = Name::new("menu_confirm");
const BACK_SOUND: Name = Name::new("menu_back");

/// Leaves a menu, and plays the sound for going back.
pub fn go_back(cx: &mut Context) -> Next {
    cx.play_sound(BACK_SOUND);
    Next::Pop(1)
}
