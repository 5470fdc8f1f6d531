//! Verdicts as JUnit XML, which CI services show as tests.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::Exit;
use super::verify::summary;
use crate::replay::Verdict;
use crate::wording::printable;

pub(super) fn report(game: &str, verdicts: &[Verdict]) -> String {
    let total = |exit| {
        verdicts
            .iter()
            .filter(|verdict| Exit::of(verdict) == exit)
            .count()
    };
    let totals = format!(
        r#"tests="{}" failures="{}" errors="{}""#,
        verdicts.len(),
        total(Exit::No),
        total(Exit::Unable)
    );
    let game = text(game);
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite name=\"{game}\" {totals}>\n"
    );
    for verdict in verdicts {
        let _ = writeln!(
            xml,
            r#"    <testcase classname="{game}" name="{}">"#,
            text(&verdict.file.to_string_lossy())
        );
        if let Some(error) = verdict.error() {
            let element = if Exit::of(verdict) == Exit::No {
                "failure"
            } else {
                "error"
            };
            let _ = writeln!(
                xml,
                r#"      <{element} type="{}" message="{}"/>"#,
                verdict.status().name(),
                text(&error.summary())
            );
        }
        let _ = writeln!(
            xml,
            "      <system-out>{}</system-out>\n    </testcase>",
            text(&summary(verdict))
        );
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

/// XML cannot hold control characters even as references, so those are spelled out first.
fn text(raw: &str) -> String {
    escape(printable(raw)).into_owned()
}
