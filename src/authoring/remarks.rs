//! The comments in a list, which go along with its items when it is written anew.

use reprise_engine::text::Node;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Remarks {
    above: String,
    beside: String,
}

/// Each item of a list with its comments, and the comments after the last.
pub(super) fn items(list: Node<'_>) -> (Vec<(Node<'_>, Remarks)>, String) {
    if !list.is_list() {
        return (vec![(list, Remarks::default())], String::new());
    }
    let mut items = Vec::new();
    for item in list.items() {
        let above = comments_before(item.span().start, list, items.last_mut());
        items.push((
            item,
            Remarks {
                above,
                beside: String::new(),
            },
        ));
    }
    let after = comments_before(list.span().end - 1, list, items.last_mut());
    (items, after)
}

/// The comments from the last item up to `end`. Those on that item's line go to it, and the others are returned.
fn comments_before(end: usize, list: Node, last: Option<&mut (Node, Remarks)>) -> String {
    let text =
        |from: usize, to: usize| &list.raw()[from - list.span().start..to - list.span().start];
    let tidy = |lines: &str| {
        lines
            .lines()
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(|it| format!("{it}\n"))
            .collect()
    };
    let Some((item, remarks)) = last else {
        return tidy(text(list.span().start + 1, end));
    };
    let comma = item.comma_after().unwrap_or(end..end);
    let gap = [text(item.span().end, comma.start), text(comma.end, end)].concat();
    // A block comment may span lines, and is never cut in two.
    let is_whole = |line: &str| line.matches("/*").count() == line.matches("*/").count();
    let (beside, above) = gap
        .split_once('\n')
        .filter(|(line, _)| is_whole(line))
        .unwrap_or(("", &gap));
    remarks.beside = beside.trim().to_owned();
    tidy(above)
}

/// One item a line.
pub(super) fn list<'a>(items: impl Iterator<Item = (String, &'a Remarks)>, after: &str) -> String {
    let indented = |lines: &str| {
        lines
            .lines()
            .map(|line| format!("    {line}\n"))
            .collect::<String>()
    };
    let line = |(item, Remarks { above, beside }): (String, &Remarks)| {
        format!(
            "{}    {item},{}{beside}\n",
            indented(above),
            if beside.is_empty() { "" } else { " " }
        )
    };
    format!(
        "[\n{}{}]",
        items.map(line).collect::<String>(),
        indented(after)
    )
}
