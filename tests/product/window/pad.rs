//! A simulated Xbox pad behind the real gilrs code. umockdev answers its udev queries, ioctls and reads.

use super::desktop::Desktop;
use crate::sandbox::eventually;

const DEVICE: &str = "/dev/input/event9";
const UDEV: &str = "P: /devices/virtual/input/input9/event9\nN: input/event9\nE: DEVNAME=/dev/input/event9\n\
    E: ID_INPUT_JOYSTICK=1\nE: MAJOR=13\nE: MINOR=73\nE: SUBSYSTEM=input\nA: dev=13:73\n";

// From the kernel's input-event-codes.h.
const KEY: u16 = 1;
const AXIS: u16 = 3;
const BUTTONS: [u16; 11] = [
    0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e,
];
/// Each with its least and greatest value: two sticks, two triggers and the D-pad.
const AXES: [(u16, i32, i32); 8] = [
    (0, -32768, 32767),
    (1, -32768, 32767),
    (3, -32768, 32767),
    (4, -32768, 32767),
    (2, 0, 255),
    (5, 0, 255),
    (16, -1, 1),
    (17, -1, 1),
];

fn ioctls() -> String {
    let hex = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect::<String>()
    };
    let bits = |length: u16, set: &[u16]| {
        let byte = |at: u16| {
            set.iter()
                .filter(|&bit| bit / 8 == at)
                .map(|bit| 1 << (bit % 8))
                .sum()
        };
        hex(&(0..length).map(byte).collect::<Vec<u8>>())
    };
    let mut lines = vec![
        format!("@DEV {DEVICE}"),
        format!(
            "EVIOCGID 0 {}",
            hex([3, 0x045e, 0x028e, 0x0114]
                .map(u16::to_le_bytes)
                .as_flattened())
        ),
        format!(
            "EVIOCGNAME 4 {}",
            hex(format!("{:\0<128}", "Pad").as_bytes())
        ),
        format!("EVIOCGBIT({KEY}) 96 {}", bits(96, &BUTTONS)),
        format!("EVIOCGBIT({AXIS}) 8 {}", bits(8, &AXES.map(|axis| axis.0))),
    ];
    let range = |(axis, least, most)| {
        format!(
            "EVIOCGABS({axis}) 0 {}",
            hex([0, least, most, 0, 0, 0]
                .map(i32::to_le_bytes)
                .as_flattened())
        )
    };
    lines.extend(AXES.map(range));
    lines.join("\n") + "\n"
}

#[test]
fn a_pad_plays_through_gilrs_once_a_button_wakes_it() {
    let pushes = [
        (AXIS, 0, [100, 32000, 0]), // right, but the pad is not awake yet
        (KEY, 0x130, [0, 1, 0]),
        (AXIS, 0, [0, -32000, 0]),
        (AXIS, 17, [0, -1, 0]),
        (AXIS, 1, [100, 32000, 0]),
        (AXIS, 5, [5, 255, 0]),
        (KEY, 0x133, [0, 1, 0]),
    ];
    let events = pushes.into_iter().flat_map(|(kind, code, values)| {
        values.map(|value| format!("{kind:04x} {code:04x} {value}"))
    });
    let timed = events.zip(10..).map(|(event, fifths)| {
        let time = format!("{}.{:06}", fifths / 5, fifths % 5 * 200_000);
        format!("E: {time} {event}\nE: {time} 0000 0000 0\n")
    });

    let desktop = Desktop::new();
    desktop.sandbox.write("udev", UDEV);
    desktop.sandbox.write("ioctls", ioctls());
    desktop.sandbox.write(
        "events",
        format!("E: 0.000000 0000 0000 0\n{}", timed.collect::<String>()),
    );
    let mut command = desktop.command("umockdev-run");
    command.args([
        "-d",
        "udev",
        "-i",
        &format!("{DEVICE}=ioctls"),
        "-e",
        &format!("{DEVICE}=events"),
        "--",
    ]);
    let game = desktop.start_with(command.args([
        env!("CARGO_BIN_EXE_reprise"),
        "play",
        "1-1",
        "--record",
        "run.replay",
    ]));
    eventually("the last button is pressed", || {
        desktop
            .sandbox
            .run("trace run.replay")
            .out
            .contains("\"[Shoot]\"")
    });
    game.end_with("TERM");
    desktop.await_log("Saved");
    assert_eq!(
        desktop.holds_in("run.replay"),
        ["[Jump]", "[Left]", "[Up]", "[Down]", "[Dash]", "[Shoot]"]
    );
}
