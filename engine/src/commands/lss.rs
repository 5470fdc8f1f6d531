//! LiveSplit's splits file, `.lss`.

use std::io;

use jiff::Timestamp;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::splits::Row;
use crate::replay::{AttemptSummary, Splits, long_clock};
use crate::wording::printable;

type Xml = Writer<Vec<u8>>;

pub(super) fn write(
    game: &str,
    category: &str,
    rows: &[Row],
    splits: &Splits,
) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let run = xml
        .create_element("Run")
        .with_attribute(("version", "1.7.0"));
    run.write_inner_content(|xml| {
        xml.create_element("GameIcon").write_empty()?;
        write_text(xml, "GameName", game)?;
        write_text(xml, "CategoryName", category)?;
        write_metadata(xml)?;
        write_text(xml, "Offset", "00:00:00")?;
        write_text(xml, "AttemptCount", &splits.attempt_count().to_string())?;
        write_parent(xml, "AttemptHistory", |xml| {
            let mut attempts = (1..).zip(splits.attempts());
            attempts.try_for_each(|(id, attempt)| write_attempt(xml, id, attempt))
        })?;
        write_parent(xml, "Segments", |xml| {
            rows.iter()
                .try_for_each(|row| write_segment(xml, row, splits))
        })?;
        xml.create_element("AutoSplitterSettings")
            .write_empty()
            .map(drop)
    })?;
    Ok(xml.into_inner())
}

/// LiveSplit itself expects each of these, though they say nothing here.
fn write_metadata(xml: &mut Xml) -> io::Result<()> {
    write_parent(xml, "Metadata", |xml| {
        xml.create_element("Run")
            .with_attribute(("id", ""))
            .write_empty()?;
        let platform = xml.create_element("Platform");
        platform
            .with_attribute(("usesEmulator", "False"))
            .write_empty()?;
        xml.create_element("Region").write_empty()?;
        xml.create_element("Variables").write_empty().map(drop)
    })
}

fn write_attempt(xml: &mut Xml, id: u32, attempt: &AttemptSummary) -> io::Result<()> {
    let mut element = xml
        .create_element("Attempt")
        .with_attribute(("id", &*id.to_string()));
    let started = attempt
        .recorded
        .as_ref()
        .and_then(|date| date.parse::<Timestamp>().ok());
    if let Some(started) = started {
        let date = started.strftime("%m/%d/%Y %H:%M:%S").to_string();
        element = element.with_attributes([("started", &*date), ("isStartedSynced", "False")]);
    }
    element
        .write_inner_content(|xml| write_time(xml, attempt.fair_ticks()))
        .map(drop)
}

fn write_segment(xml: &mut Xml, row: &Row, splits: &Splits) -> io::Result<()> {
    write_parent(xml, "Segment", |xml| {
        write_text(xml, "Name", &row.name)?;
        xml.create_element("Icon").write_empty()?;
        write_parent(xml, "SplitTimes", |xml| {
            let split = xml
                .create_element("SplitTime")
                .with_attribute(("name", "Personal Best"));
            split
                .write_inner_content(|xml| write_time(xml, row.split_ticks))
                .map(drop)
        })?;
        write_parent(xml, "BestSegmentTime", |xml| {
            write_time(xml, row.best_ticks)
        })?;
        write_parent(xml, "SegmentHistory", |xml| {
            let fair = (1_u32..)
                .zip(splits.attempts())
                .filter(|(_, attempt)| attempt.fair);
            for (id, attempt) in fair {
                let mut segments = attempt.segments().into_iter();
                if let Some(segment) = segments.find(|segment| Some(segment.ends()) == row.ends) {
                    let time = xml
                        .create_element("Time")
                        .with_attribute(("id", &*id.to_string()));
                    time.write_inner_content(|xml| write_time(xml, Some(segment.ticks)))?;
                }
            }
            Ok(())
        })
    })
}

/// The game's clock is the only one, so it stands for both of LiveSplit's.
fn write_time(xml: &mut Xml, ticks: Option<u32>) -> io::Result<()> {
    if let Some(time) = ticks.map(long_clock) {
        write_text(xml, "RealTime", &time)?;
        write_text(xml, "GameTime", &time)?;
    }
    Ok(())
}

fn write_parent(
    xml: &mut Xml,
    name: &str,
    children: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    xml.create_element(name)
        .write_inner_content(children)
        .map(drop)
}

fn write_text(xml: &mut Xml, name: &str, text: &str) -> io::Result<()> {
    // XML has no way to hold most control characters.
    let text = printable(text);
    xml.create_element(name)
        .write_text_content(BytesText::new(&text))
        .map(drop)
}
