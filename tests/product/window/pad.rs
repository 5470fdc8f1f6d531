//! A simulated Xbox pad behind the real gilrs code.
//!
//! umockdev answers the udev queries, ioctls and reads that gilrs makes.

use super::desktop::Desktop;
use crate::sandbox::{REPRISE, eventually};

const DEVICE: &str = "/dev/input/event9";
const UDEV_RECORD: &str = "\
P: /devices/virtual/input/input9/event9
N: input/event9
E: DEVNAME=/dev/input/event9
E: ID_INPUT_JOYSTICK=1
E: MAJOR=13
E: MINOR=73
E: SUBSYSTEM=input
A: dev=13:73
";
/// The bus, vendor, product and version of an Xbox 360 pad on USB.
const DEVICE_ID: [u16; 4] = [3, 0x045e, 0x028e, 0x0114];

// From the kernel's input-event-codes.h.
const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;
const BTN_A: u16 = 0x130;
const BTN_X: u16 = 0x133;
const ABS_X: u16 = 0;
const ABS_Y: u16 = 1;
const ABS_Z: u16 = 2;
const ABS_RX: u16 = 3;
const ABS_RY: u16 = 4;
const ABS_RZ: u16 = 5;
const ABS_HAT0X: u16 = 16;
const ABS_HAT0Y: u16 = 17;

const BUTTONS: [u16; 11] = [
    BTN_A, 0x131, BTN_X, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e,
];
/// The code, minimum and maximum of each axis: two sticks, two triggers and the D-pad.
const AXES: [(u16, i32, i32); 8] = [
    (ABS_X, -32768, 32767),
    (ABS_Y, -32768, 32767),
    (ABS_RX, -32768, 32767),
    (ABS_RY, -32768, 32767),
    (ABS_Z, 0, 255),
    (ABS_RZ, 0, 255),
    (ABS_HAT0X, -1, 1),
    (ABS_HAT0Y, -1, 1),
];

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

fn hex_bitmap(length_bytes: usize, set_bits: &[u16]) -> String {
    let mut bytes = vec![0_u8; length_bytes];
    for &bit in set_bits {
        bytes[usize::from(bit / 8)] |= 1 << (bit % 8);
    }
    hex(&bytes)
}

/// The pad's answer to each ioctl, in umockdev's format.
fn ioctl_script() -> String {
    let id = hex(DEVICE_ID.map(u16::to_le_bytes).as_flattened());
    let name = hex(format!("{:\0<128}", "Pad").as_bytes());
    let buttons = hex_bitmap(96, &BUTTONS);
    let axes = hex_bitmap(8, &AXES.map(|(code, _, _)| code));
    let mut script = format!(
        "@DEV {DEVICE}\n\
         EVIOCGID 0 {id}\n\
         EVIOCGNAME 4 {name}\n\
         EVIOCGBIT({EV_KEY}) 96 {buttons}\n\
         EVIOCGBIT({EV_ABS}) 8 {axes}\n"
    );
    for (code, min, max) in AXES {
        // The kernel's `input_absinfo`: value, minimum, maximum, fuzz, flat and resolution.
        let info = hex([0, min, max, 0, 0, 0].map(i32::to_le_bytes).as_flattened());
        script += &format!("EVIOCGABS({code}) 0 {info}\n");
    }
    script
}

/// What the pad does, in umockdev's format: an event every fifth of a second, after two seconds.
fn event_script() -> String {
    const SYNC: &str = "0000 0000 0";
    let gestures = [
        (EV_ABS, ABS_X, [100, 32000, 0]), // right, but the pad is not awake yet
        (EV_KEY, BTN_A, [0, 1, 0]),
        (EV_ABS, ABS_X, [0, -32000, 0]),
        (EV_ABS, ABS_HAT0Y, [0, -1, 0]),
        (EV_ABS, ABS_Y, [100, 32000, 0]),
        (EV_ABS, ABS_RZ, [5, 255, 0]),
        (EV_KEY, BTN_X, [0, 1, 0]),
    ];
    let mut script = format!("E: 0.000000 {SYNC}\n");
    let mut micros = 2_000_000;
    for (kind, code, values) in gestures {
        for value in values {
            let time = format!("{}.{:06}", micros / 1_000_000, micros % 1_000_000);
            script += &format!("E: {time} {kind:04x} {code:04x} {value}\n");
            script += &format!("E: {time} {SYNC}\n");
            micros += 200_000;
        }
    }
    script
}

#[test]
fn a_pad_plays_through_gilrs_once_a_button_wakes_it() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    sandbox.write("udev", UDEV_RECORD);
    sandbox.write("ioctls", ioctl_script());
    sandbox.write("events", event_script());
    let mut command = desktop.command("umockdev-run");
    command
        .args(["-d", "udev"])
        .args(["-i", &format!("{DEVICE}=ioctls")])
        .args(["-e", &format!("{DEVICE}=events")])
        .args(["--", REPRISE, "play", "1-1", "--record", "run.replay"]);
    let game = desktop.start_with(&mut command);
    eventually("the last button is pressed", || {
        sandbox.run("trace run.replay").out.contains("\"[Shoot]\"")
    });
    game.end_with("TERM");
    desktop.await_log("Saved");
    assert_eq!(
        desktop.holds_in("run.replay"),
        ["[Jump]", "[Left]", "[Up]", "[Down]", "[Dash]", "[Shoot]"]
    );
}
