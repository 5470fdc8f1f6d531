//! Random edits that mostly keep a file's syntax valid, so that they get past the parser.

use std::ops::Range;

use reprise::engine::value::Random;

const EXTREME_NUMBERS: &str = "0 1 -1 2 127 128 255 256 4096 -4096 32767 -32768 65535 1000000 \
    134217728 2147483647 -2147483648 2147483600 -2147483600 4294967295 18446744073709551615 \
    0.5 1e30 -1e30";

/// Components that no bundled prefab has, or has with these values.
const RARE_COMPONENTS: [&str; 7] = [
    "Dead:(ticks_left:9)",
    "Dazed:()",
    "Dragged:(tile:\"crate\",grip:(1,1),is_held:true)",
    "Crumbling:(cell:(4,5),tile:\"crumble\",is_gone:true,ticks_left:1)",
    "Transform:(position:(1,1))",
    "Name:\"other\"",
    "Solid:()",
];

struct Edit {
    span: Range<usize>,
    replacement: Vec<u8>,
}

/// Changes a number, a component, a name or a byte.
pub fn edit(bytes: &mut Vec<u8>, random: &mut Random) {
    let edit = match random.range(0..=9) {
        0..=4 => replace_number(bytes, random),
        5 | 6 => insert_component(bytes, random),
        7 => remove_component(bytes, random),
        8 => replace_name(bytes, random),
        _ => None,
    };
    let edit = edit.unwrap_or_else(|| replace_byte(bytes, random));
    bytes.splice(edit.span, edit.replacement);
}

fn replace_number(bytes: &[u8], random: &mut Random) -> Option<Edit> {
    let starts = token_starts(bytes, |[before, first, _]| {
        !before.is_ascii_alphanumeric() && first.is_ascii_digit()
    });
    let numbers: Vec<&str> = EXTREME_NUMBERS.split_whitespace().collect();
    let start = pick(random, &starts);
    let number = pick(random, &numbers);
    Some(Edit {
        span: span_while(bytes, start?, |byte| byte.is_ascii_digit()),
        replacement: number?.into(),
    })
}

/// Puts a rare component, or a copy of one in the file, in front of another component.
fn insert_component(bytes: &[u8], random: &mut Random) -> Option<Edit> {
    let starts = component_starts(bytes);
    let (from, to) = pick_two(random, &starts)?;
    let rare = pick(random, &RARE_COMPONENTS)?;
    let component = if random.chance(25) {
        rare.as_bytes()
    } else {
        &bytes[component_span(bytes, from)]
    };
    Some(Edit {
        span: to..to,
        replacement: [component, b","].concat(),
    })
}

fn remove_component(bytes: &[u8], random: &mut Random) -> Option<Edit> {
    let start = pick(random, &component_starts(bytes))?;
    let component = component_span(bytes, start);
    let commas = span_while(bytes, component.end, |byte| byte == b',');
    Some(Edit {
        span: start..commas.end,
        replacement: Vec::new(),
    })
}

/// Copies one quoted name over another.
fn replace_name(bytes: &[u8], random: &mut Random) -> Option<Edit> {
    let starts = token_starts(bytes, |[before, first, _]| {
        before == b'"' && first.is_ascii_lowercase()
    });
    let (from, to) = pick_two(random, &starts)?;
    let name_span = |start| span_while(bytes, start, |byte| byte != b'"');
    Some(Edit {
        span: name_span(to),
        replacement: bytes[name_span(from)].to_vec(),
    })
}

/// Overwrites any byte, or appends one.
fn replace_byte(bytes: &[u8], random: &mut Random) -> Edit {
    let index = random.range(0..=bytes.len() as i32) as usize;
    Edit {
        span: index..bytes.len().min(index + 1),
        replacement: vec![random.word() as u8],
    }
}

/// Draws a random number even when there are no choices.
fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> Option<T> {
    let index = random.word() as usize % choices.len().max(1);
    choices.get(index).copied()
}

fn pick_two(random: &mut Random, choices: &[usize]) -> Option<(usize, usize)> {
    let first = pick(random, choices);
    let second = pick(random, choices);
    first.zip(second)
}

/// Where tokens start. `is_start` is given the byte before a token, and the token's first two.
fn token_starts(bytes: &[u8], is_start: fn([u8; 3]) -> bool) -> Vec<usize> {
    (1..bytes.len().saturating_sub(1))
        .filter(|&index| is_start([bytes[index - 1], bytes[index], bytes[index + 1]]))
        .collect()
}

fn component_starts(bytes: &[u8]) -> Vec<usize> {
    token_starts(bytes, |[before, first, second]| {
        b"(, ".contains(&before) && first.is_ascii_uppercase() && second.is_ascii_lowercase()
    })
}

fn span_while(bytes: &[u8], start: usize, belongs: fn(u8) -> bool) -> Range<usize> {
    let rest = &bytes[start..];
    let length = rest.iter().take_while(|&&byte| belongs(byte)).count();
    start..start + length
}

/// A component's name and its value in parentheses. The span is empty if those never close.
fn component_span(bytes: &[u8], start: usize) -> Range<usize> {
    let mut depth = 0;
    for (index, byte) in bytes.iter().enumerate().skip(start) {
        match byte {
            b'(' => depth += 1,
            b')' if depth > 1 => depth -= 1,
            b')' => return start..index + 1,
            _ => {}
        }
    }
    start..start
}
