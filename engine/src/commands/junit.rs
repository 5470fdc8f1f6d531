//! Verdicts as JUnit XML, which CI services show as tests.

use quick_xml::escape::escape;

use super::Exit;
use super::verify::summary;
use crate::replay::Verdict;
use crate::wording::printable;

/// A whole report, with one test suite for the game and one test case for each verdict.
pub(super) fn report(game_name: &str, verdicts: &[Verdict]) -> String {
    let count_with = |exit| {
        let exits = verdicts.iter().map(Exit::of_verdict);
        exits.filter(|&other| other == exit).count()
    };
    let tests = verdicts.len();
    let failures = count_with(Exit::No);
    let errors = count_with(Exit::Unable);
    let totals = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#);
    let game = xml_text(game_name);

    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!("<testsuites {totals}>"),
        format!(r#"  <testsuite name="{game}" {totals}>"#),
    ];
    for verdict in verdicts {
        let file = xml_text(&verdict.file.to_string_lossy());
        lines.push(format!(
            r#"    <testcase classname="{game}" name="{file}">"#
        ));
        if let Some(error) = verdict.error() {
            let element = match Exit::of_verdict(verdict) {
                Exit::No => "failure",
                _ => "error",
            };
            let status = verdict.status().name();
            let message = xml_text(&error.summary());
            lines.push(format!(
                r#"      <{element} type="{status}" message="{message}"/>"#
            ));
        }
        let output = xml_text(&summary(verdict));
        lines.push(format!("      <system-out>{output}</system-out>"));
        lines.push("    </testcase>".to_owned());
    }
    lines.join("\n") + "\n  </testsuite>\n</testsuites>\n"
}

/// Escapes text. XML cannot hold control characters even as references, so those are spelled out.
fn xml_text(raw: &str) -> String {
    escape(printable(raw)).into_owned()
}
