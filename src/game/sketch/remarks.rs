//! The comments in a list, which go along with its items when it is written anew.

use crate::engine::text::Node;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Remarks {
    above: String,
    beside: String,
}

/// Each item of a list with its comments, and the comments after the last.
pub(super) fn items(list: Node<'_>) -> (Vec<(Node<'_>, Remarks)>, String) {
    let (text, start) = (list.raw(), list.span().start);
    let (mut items, mut end) = (Vec::<(Node, Remarks)>::new(), usize::from(list.is_list()));
    let between = |gap: &str, last: Option<&mut (Node, Remarks)>| {
        let gap = gap.trim_start_matches([' ', '\t', ',']);
        // A block comment may span lines, so it is never cut in two.
        let (beside, above) =
            gap.split_once('\n').filter(|_| last.is_some() && !gap.contains("/*")).unwrap_or(("", gap));
        last.into_iter().for_each(|(_, remarks)| remarks.beside = beside.trim().to_owned());
        above
            .lines()
            .map(str::trim)
            .filter(|line| !["", ","].contains(line))
            .flat_map(|line| [line, "\n"])
            .collect::<String>()
    };
    for item in list.items() {
        let above = between(&text[end..item.span().start - start], items.last_mut());
        items.push((item, Remarks { above, beside: String::new() }));
        end = item.span().end - start;
    }
    let after = between(text.get(end..text.len() - 1).unwrap_or_default(), items.last_mut());
    (items, after)
}

/// One item a line.
pub(super) fn list<'a>(items: impl Iterator<Item = (String, &'a Remarks)>, after: &str) -> String {
    let indented = |lines: &str| lines.lines().map(|line| format!("    {line}\n")).collect::<String>();
    let line = |(item, Remarks { above, beside }): (String, &Remarks)| {
        format!("{}    {item},{}{beside}\n", indented(above), if beside.is_empty() { "" } else { " " })
    };
    format!("[\n{}{}]", items.map(line).collect::<String>(), indented(after))
}
