//! Small pieces of wording that messages and screens share.

/// Makes a user's text safe to print: control and direction characters are escaped, and a very
/// long text is cut.
pub fn printable(text: &str) -> String {
    const MAX_CHARS: usize = 2000;
    let mut printable = String::with_capacity(text.len().min(MAX_CHARS));
    for (index, letter) in text.chars().enumerate() {
        if index == MAX_CHARS {
            printable.push('…');
            break;
        }
        if needs_escaping(letter) {
            printable.extend(letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}

/// Makes whole lines of output safe on a terminal. Line breaks and tabs stay, and nothing is cut.
///
/// The escapes are JSON's, so a line of JSON still decodes to the same value.
pub(crate) fn escape_output(text: String) -> String {
    let is_unsafe = |letter| needs_escaping(letter) && !matches!(letter, '\n' | '\t');
    // A trace is megabytes of plain ASCII. With no early exit, this test takes many bytes a step.
    let is_plain = |all, byte| all & matches!(byte, b' '..=b'~' | b'\n');
    if text.bytes().fold(true, is_plain) {
        return text;
    }
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unsafe(letter) {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// None of these characters is past U+FFFF, so four digits spell each.
fn needs_escaping(letter: char) -> bool {
    let steers_layout = matches!(
        letter,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}'
    );
    let is_barred_from_xml = matches!(letter, '\u{fffe}' | '\u{ffff}');
    letter.is_control() || steers_layout || is_barred_from_xml
}

/// The known name that a mistyped one most likely stands for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing takes quadratic time, and nobody mistypes a name this long.
    const MAX_TYPO_BYTES: usize = 64;
    if name.len() > MAX_TYPO_BYTES {
        return None;
    }
    let name = name.to_lowercase();
    let mut nearest = None;
    let mut min_distance = usize::MAX;
    for candidate in known {
        if let Some(distance) = typo_distance(&name, &candidate.to_lowercase())
            && distance < min_distance
        {
            nearest = Some(candidate);
            min_distance = distance;
        }
    }
    nearest
}

/// How many edits apart two names are, if they are alike: at most a third of the letters differ,
/// or one is a part of the other.
fn typo_distance(a: &str, b: &str) -> Option<usize> {
    let distance = strsim::damerau_levenshtein(a, b);
    let is_typo = distance * 3 <= a.len().max(b.len());
    let is_part = a.len().min(b.len()) >= 3 && (a.contains(b) || b.contains(a));
    (is_typo || is_part).then_some(distance)
}

/// Lists alternatives, as in `` `a`, `b` or `c` ``.
pub fn list(names: &[&str]) -> String {
    match names {
        [] => "nothing".to_owned(),
        [only] => format!("`{only}`"),
        [others @ .., last] => format!("`{}` or `{last}`", others.join("`, `")),
    }
}

/// A number with its noun, as in `1 tick` and `2 ticks`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// Turns `StepBack`, `left-hand` and `Slot1` into `Step back`, `Left hand` and `Slot 1`.
pub fn sentence_case(name: &str) -> String {
    let mut sentence = String::new();
    for letter in name.chars() {
        let starts_number = letter.is_numeric() && sentence.ends_with(char::is_alphabetic);
        if sentence.is_empty() {
            sentence.extend(letter.to_uppercase());
        } else if matches!(letter, '-' | '_') {
            sentence.push(' ');
        } else if letter.is_uppercase() || starts_number {
            sentence.push(' ');
            sentence.extend(letter.to_lowercase());
        } else {
            sentence.push(letter);
        }
    }
    sentence
}

/// Makes a message into a sentence for the screen, by its first letter alone.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn capitalized(message: &str) -> String {
    let mut letters = message.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
