//! Small pieces of wording that messages and writers share.

/// Makes a user's text safe to print: control and direction characters are escaped, and great lengths are cut.
pub fn printable(text: &str) -> String {
    const MAX_CHARS: usize = 2000;
    let mut out = String::with_capacity(text.len().min(MAX_CHARS));
    for (index, letter) in text.chars().enumerate() {
        if index == MAX_CHARS {
            out.push('…');
            break;
        }
        let steers = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        if letter.is_control() || steers {
            out.extend(letter.escape_default())
        } else {
            out.push(letter)
        }
    }
    out
}

/// The known name that a mistyped one most likely stands for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_TYPO: usize = 64;
    if name.len() > MAX_TYPO {
        return None;
    }
    let name = name.to_lowercase();
    let scored = known.into_iter().filter_map(|candidate| {
        let lower = candidate.to_lowercase();
        let distance = strsim::damerau_levenshtein(&name, &lower);
        let is_part =
            name.len().min(lower.len()) >= 3 && (lower.contains(&name) || name.contains(&lower));
        let is_typo = distance * 3 <= name.len().max(lower.len());
        (is_typo || is_part).then_some((distance, candidate))
    });
    scored
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// `` `a`, `b` or `c` ``
pub fn list(names: &[&str]) -> String {
    match names {
        [] => "nothing".to_owned(),
        [only] => format!("`{only}`"),
        [others @ .., last] => format!("`{}` or `{last}`", others.join("`, `")),
    }
}

/// `1 tick`, `2 ticks`
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `StepBack` and `left-hand` become `Step back` and `Left hand`.
pub fn sentence_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter {
            _ if words.is_empty() => words.extend(letter.to_uppercase()),
            '-' | '_' => words.push(' '),
            _ if letter.is_uppercase()
                || (letter.is_numeric() && words.ends_with(char::is_alphabetic)) =>
            {
                words.extend([' '].into_iter().chain(letter.to_lowercase()))
            }
            _ => words.push(letter),
        }
    }
    words
}
