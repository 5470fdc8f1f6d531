//! Edits that leave a text file's syntax whole, so that they reach what reads and plays it.

use std::ops::Range;

use reprise::engine::value::Random;

const ABSURD: &str = "0 1 -1 2 127 128 255 256 4096 -4096 32767 -32768 65535 1000000 134217728 2147483647 -2147483648 \
                      2147483600 -2147483600 4294967295 18446744073709551615 0.5 1e30 -1e30";
/// No bundled prefab has these, or has them with these values.
const RARE_COMPONENTS: [&str; 7] = [
    "Dead:(ticks_left:9)",
    "Dazed:()",
    "Dragged:(tile:\"crate\",grip:(1,1),is_held:true)",
    "Crumbling:(cell:(4,5),tile:\"crumble\",is_gone:true,ticks_left:1)",
    "Transform:(position:(1,1))",
    "Name:\"other\"",
    "Solid:()",
];

/// Changes a number, a component, a name or a byte.
pub fn edit(bytes: &mut Vec<u8>, random: &mut Random) {
    let starts = |is_start: fn(&[u8]) -> bool| -> Vec<usize> {
        bytes
            .windows(3)
            .enumerate()
            .filter(|(_, three)| is_start(three))
            .map(|(at, _)| at + 1)
            .collect()
    };
    let numbers = starts(|it| !it[0].is_ascii_alphanumeric() && it[1].is_ascii_digit());
    let components = starts(|it| {
        b"(, ".contains(&it[0]) && it[1].is_ascii_uppercase() && it[2].is_ascii_lowercase()
    });
    let names = starts(|it| it[0] == b'"' && it[1].is_ascii_lowercase());
    let name = |start| run_from(bytes, start, |byte| byte != b'"');

    let change = match random.range(0..=9) {
        0..=4 => pick(random, &numbers)
            .zip(pick(random, &Vec::from_iter(ABSURD.split_whitespace())))
            .map(|(start, number)| {
                (
                    run_from(bytes, start, |byte| byte.is_ascii_digit()),
                    number.as_bytes().to_vec(),
                )
            }),
        5 | 6 => pick(random, &components)
            .zip(pick(random, &components))
            .map(|(from, to)| {
                let rare = pick(random, &RARE_COMPONENTS).filter(|_| random.chance(25));
                (
                    to..to,
                    [
                        rare.map_or(&bytes[component(bytes, from)], str::as_bytes),
                        b",",
                    ]
                    .concat(),
                )
            }),
        7 => pick(random, &components).map(|start| {
            let end = run_from(bytes, component(bytes, start).end, |byte| byte == b',').end;
            (start..end, Vec::new())
        }),
        8 => pick(random, &names)
            .zip(pick(random, &names))
            .map(|(from, to)| (name(to), bytes[name(from)].to_vec())),
        _ => None,
    };
    let (span, new) = change.unwrap_or_else(|| {
        let at = random.range(0..=bytes.len() as i32) as usize;
        (at..bytes.len().min(at + 1), vec![random.word() as u8])
    });
    bytes.splice(span, new);
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> Option<T> {
    choices
        .get(random.word() as usize % choices.len().max(1))
        .copied()
}

fn run_from(bytes: &[u8], start: usize, belongs: fn(u8) -> bool) -> Range<usize> {
    start
        ..start
            + bytes[start..]
                .iter()
                .take_while(|&&byte| belongs(byte))
                .count()
}

/// A name and its value in parentheses.
fn component(bytes: &[u8], start: usize) -> Range<usize> {
    let mut depth = 0;
    let last = bytes[start..].iter().position(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b')' && depth <= 0
    });
    start..last.map_or(start, |last| start + last + 1)
}
