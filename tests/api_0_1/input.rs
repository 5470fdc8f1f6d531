//! `engine::input`.

use std::fmt::Debug;
use std::hash::Hash;

use reprise::engine::input::{
    Bindings, Controls, Key, Mapper, Menu, MouseButton, PadAxis, PadButton, PadId, PadKind,
    RawInput, Wheel,
};
use reprise::engine::sim::{Action, Frame};
use reprise::engine::text::Source;
use reprise::engine::value::Vec2;
use reprise::engine::{Error, Result};

use crate::Auto;

pub fn bindings<A: Action>() {
    implements!(Bindings: Clone + Debug + PartialEq + Auto);
    let _: fn(&Bindings, &Source) -> Result<(Bindings, Vec<Error>)> = Bindings::changed_by;

    implements!(Controls: Debug + Default + Auto);
    let _: fn(Controls) -> Controls = Controls::with::<A>;

    implements!(Menu: Action + Ord + Hash + Auto);
    variants!(Menu: Up Down Left Right Confirm Back Remove Reset Previous Next Click);
}

pub fn mapper<A: Action>() {
    implements!(Mapper: Auto);
    let _: fn(Bindings) -> Mapper = Mapper::new;
    let _: fn(&mut Mapper, RawInput) = Mapper::handle;
    let _: fn(&mut Mapper) = Mapper::tick;
    let _: fn(&mut Mapper, &'static str) = Mapper::enter;
    let _: fn(&Mapper) -> bool = Mapper::is_in::<A>;
    let _: fn(&Mapper, A) -> bool = Mapper::held::<A>;
    let _: fn(&Mapper, A) -> bool = Mapper::pressed::<A>;
    let _: fn(&Mapper, A) -> bool = Mapper::repeated::<A>;
    let _: fn(&Mapper, Vec2) -> Frame<A> = Mapper::frame::<A>;
    let _: fn(&Mapper) -> Vec2 = Mapper::pointer;
    let _: fn(&Mapper) -> bool = Mapper::pointer_moved;
    let _: fn(&Mapper) -> &str = Mapper::typed;
    let _: fn(&Mapper) -> bool = Mapper::interrupted;
    let _: fn(&Mapper, A) -> String = Mapper::prompt::<A>;
    let _: fn(&Mapper, A, A) -> String = Mapper::prompt_pair::<A>;
}

pub fn raw_input(key: Key, printed: Option<char>) {
    implements!(RawInput: Copy + Debug + Eq + Auto);
    let _: RawInput = RawInput::KeyDown { key, printed };
    let _: RawInput = RawInput::KeyUp { key };
    let _: fn(char) -> RawInput = RawInput::Text;
    let _: fn(MouseButton) -> RawInput = RawInput::MouseDown;
    let _: fn(MouseButton) -> RawInput = RawInput::MouseUp;
    let _: fn(Vec2) -> RawInput = RawInput::MouseMoved;
    let _: fn(Wheel) -> RawInput = RawInput::Scrolled;
    let _: fn(PadId, PadKind) -> RawInput = RawInput::PadConnected;
    let _: fn(PadId) -> RawInput = RawInput::PadDisconnected;
    let _: fn(PadId, PadButton) -> RawInput = RawInput::PadDown;
    let _: fn(PadId, PadButton) -> RawInput = RawInput::PadUp;
    let _: fn(PadId, PadAxis, i8) -> RawInput = RawInput::PadMoved;
    variants!(RawInput: FocusLost FocusGained);
}

pub fn keyboard() {
    implements!(Key: Copy + Debug + Ord + Hash + Auto);
    variants!(Key: A B C D E F G H I J K L M N O P Q R S T U V W X Y Z);
    variants!(Key: Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 Num0);
    variants!(Key: Hyphen Equal LBracket RBracket Backslash Semicolon Apostrophe Grave);
    variants!(Key: Comma Period Slash NonUsBackslash Enter Escape Backspace Tab Space CapsLock);
    variants!(Key: Left Right Up Down Insert Delete Home End PageUp PageDown);
    variants!(Key: PrintScreen ScrollLock Pause Menu Application);
    variants!(Key: LShift RShift LControl RControl LAlt RAlt LSystem RSystem);
    variants!(Key: F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12);
    variants!(Key: F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24);
    variants!(Key: Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0);
    variants!(Key: NumLock NumpadDivide NumpadMultiply NumpadMinus NumpadPlus);
    variants!(Key: NumpadEqual NumpadEnter NumpadDecimal VolumeMute VolumeUp VolumeDown);
    variants!(Key: MediaPlayPause MediaStop MediaNextTrack MediaPreviousTrack);
}

pub fn mouse() {
    implements!(MouseButton: Copy + Debug + Ord + Hash + Auto);
    variants!(MouseButton: Left Right Middle Back Forward);

    implements!(Wheel: Copy + Debug + Ord + Hash + Auto);
    variants!(Wheel: WheelUp WheelDown WheelLeft WheelRight);
}

pub fn pads() {
    implements!(PadId: Copy + Debug + Eq + Auto);
    let _: fn(u32) -> PadId = PadId;

    implements!(PadKind: Copy + Debug + Default + Eq + Auto);
    variants!(PadKind: Xbox PlayStation Nintendo);

    implements!(PadAxis: Copy + Debug + Ord + Hash + Auto);
    variants!(PadAxis: LeftX LeftY RightX RightY LeftTrigger RightTrigger);

    implements!(PadButton: Copy + Debug + Ord + Hash + Auto);
    variants!(PadButton: South East West North LeftBumper RightBumper Select Start Mode);
    variants!(PadButton: LeftThumb RightThumb DPadLeft DPadRight DPadUp DPadDown);
}
