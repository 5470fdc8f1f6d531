//! An importer's warnings. One that applies to many lines is given once, with them all.

use std::collections::HashMap;
use std::ops::Range;

use reprise_engine::Error;
use reprise_engine::text::Source;

/// Finding a place takes a pass over the file, so past this many a warning just names its line.
const MAX_QUOTED: usize = 100;

pub(super) struct Warnings<'a> {
    file: &'a Source,
    /// Each with the spans that it is about.
    all: Vec<(String, Vec<Range<usize>>)>,
    places: HashMap<String, usize>,
}

impl<'a> Warnings<'a> {
    pub fn new(file: &'a Source) -> Self {
        Self {
            file,
            all: Vec::new(),
            places: HashMap::new(),
        }
    }

    pub fn add(&mut self, span: Range<usize>, message: impl Into<String>) {
        let spans = self.spans(message.into());
        if spans.last() != Some(&span) {
            spans.push(span);
        }
    }

    pub fn add_unplaced(&mut self, message: impl Into<String>) {
        self.spans(message.into());
    }

    fn spans(&mut self, message: String) -> &mut Vec<Range<usize>> {
        let index = *self.places.entry(message.clone()).or_insert(self.all.len());
        if index == self.all.len() {
            self.all.push((message, Vec::new()));
        }
        &mut self.all[index].1
    }

    /// In the order of the file.
    pub fn finish(mut self) -> Vec<Error> {
        let line_ends: Vec<usize> = self
            .file
            .text()
            .match_indices('\n')
            .map(|(at, _)| at)
            .collect();
        let line = |span: &Range<usize>| line_ends.partition_point(|&end| end < span.start) + 1;
        self.all
            .iter_mut()
            .for_each(|(_, spans)| spans.sort_by_key(|span| span.start));
        self.all
            .sort_by_key(|(_, spans)| spans.first().map_or(usize::MAX, |span| span.start));
        let warning = |(index, (message, spans)): (usize, &(String, Vec<Range<usize>>))| {
            let mut lines: Vec<usize> = spans.iter().map(line).collect();
            lines.dedup();
            let warning = match &lines[..] {
                [] | [_] => Error::new(message),
                [_, others @ ..] => {
                    Error::new(format_args!("{message} (also on {})", list_lines(others)))
                }
            };
            match spans.first() {
                Some(span) if index < MAX_QUOTED => self.file.locate(span.clone(), warning),
                Some(span) => warning.in_file(format_args!("{}:{}", self.file.name(), line(span))),
                None => warning.in_file(self.file.name()),
            }
        };
        self.all.iter().enumerate().map(warning).collect()
    }
}

/// `lines 3-7, 9`
fn list_lines(lines: &[usize]) -> String {
    let run = |run: &[usize]| {
        if run.len() == 1 {
            run[0].to_string()
        } else {
            format!("{}-{}", run[0], run[run.len() - 1])
        }
    };
    let runs: Vec<String> = lines
        .chunk_by(|line, next| line + 1 == *next)
        .map(run)
        .collect();
    format!(
        "{} {}",
        if lines.len() == 1 { "line" } else { "lines" },
        runs.join(", ")
    )
}
