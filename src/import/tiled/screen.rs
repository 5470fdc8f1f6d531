//! A first pass over each of Tiled's files. The `tiled` crate keeps no places, unpacks without a limit, and takes a
//! file's word for its sizes, so it is given only what has been through here, with the layers unpacked.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use reprise_engine::files::{MAX_FILE_BYTES, too_large};
use reprise_engine::text::Source;
use reprise_engine::{Error, Result};

use crate::authoring::check_size;

const MAX_DEPTH: usize = 32;
const MAX_TILES_IN_A_SET: i64 = 200_000;
/// However small a chunk is, it takes the room of so many cells.
const MIN_CHUNK_CELLS: i64 = 1024;
const FURTHEST_CHUNK: i64 = 1 << 28;

#[derive(Default)]
pub(super) struct Screened {
    pub xml: String,
    /// Where each layer and object starts, by its id.
    pub layers: HashMap<u32, Range<usize>>,
    pub objects: HashMap<u32, Range<usize>>,
    pub map: Range<usize>,
    /// The map's own, by name.
    pub properties: HashMap<String, Range<usize>>,
}

/// What the files of one map have used up of the limits.
#[derive(Default)]
pub(super) struct Spent {
    cells: i64,
    tiles: i64,
}

#[derive(Default)]
struct Pass {
    out: Screened,
    depth: usize,
    /// Of the layer or chunk that is open.
    cells: i64,
    /// The encoding and the compression, inside `<data>`.
    data: Option<(String, String)>,
    /// Whether the layer or chunk has yet to give its cells.
    is_owed: bool,
    is_map: bool,
    is_infinite: bool,
    is_in_layer: bool,
}

pub(super) fn screen(file: &Source, spent: &mut Spent) -> Result<Screened> {
    let (mut reader, mut pass) = (Reader::from_str(file.text()), Pass::default());
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let at = file
                .text()
                .floor_char_boundary(reader.error_position() as usize);
            file.locate(
                at..at,
                Error::new(format_args!("this is not well-formed XML: {error}")),
            )
        })?;
        let span = file.text().floor_char_boundary(start)
            ..file
                .text()
                .floor_char_boundary(reader.buffer_position() as usize);
        let raw = &file.text()[span.clone()];
        let taken = match event {
            Event::Eof if pass.depth == 0 => return Ok(pass.out),
            Event::Eof => Err(Error::new("the file is cut short")),
            Event::Start(tag) => pass
                .open(&tag, raw, span.clone(), spent)
                .map(|()| pass.depth += 1),
            Event::Empty(tag) => pass
                .open(&tag, raw, span.clone(), spent)
                .and_then(|()| pass.close(tag.name().0)),
            Event::End(tag) => {
                pass.depth -= 1;
                pass.out.xml.push_str(raw);
                pass.close(tag.name().0)
            }
            Event::Text(_) if pass.data.is_some() => pass.take_cells(raw.trim()),
            Event::Decl(_) | Event::Comment(_) => Ok(()),
            _ if pass.data.is_some() => Err(Error::new("expected a layer's cells")),
            _ => {
                pass.out.xml.push_str(raw);
                Ok(())
            }
        };
        taken.map_err(|error| {
            file.locate(
                span.start + raw.len() - raw.trim_start().len()..span.end,
                error,
            )
        })?;
    }
}

impl Pass {
    fn open(
        &mut self,
        tag: &BytesStart,
        raw: &str,
        span: Range<usize>,
        spent: &mut Spent,
    ) -> Result<()> {
        let text = |name: &str| {
            let found = tag.try_get_attribute(name).ok().flatten();
            found
                .map(|it| String::from_utf8_lossy(&it.value).into_owned())
                .unwrap_or_default()
        };
        let number = |name: &str| text(name).parse::<i64>().unwrap_or(0);
        if self.depth == MAX_DEPTH {
            return Err(Error::new(format_args!(
                "this is nested deeper than the limit of {MAX_DEPTH}"
            ))
            .unusable());
        }
        if self.is_out_of_place(tag.name().0) {
            let name = String::from_utf8_lossy(tag.name().0);
            return Err(Error::new(format_args!("`<{name}>` is out of place here")));
        }
        self.is_in_layer |= tag.name().0 == b"layer";
        let id = number("id") as u32;
        match tag.name().0 {
            b"map" if text("orientation") != "orthogonal" => {
                let error = Error::new(format_args!(
                    "the map is {}, and only an orthogonal one can be imported",
                    text("orientation")
                ));
                return Err(error.unusable());
            }
            b"map" if number("tilewidth").min(number("tileheight")) < 1 => {
                return Err(Error::new("the map's tiles have no size"));
            }
            b"map" => {
                (self.is_map, self.is_infinite, self.out.map) =
                    (true, text("infinite") == "1", span)
            }
            name @ (b"layer" | b"chunk") => {
                check_size(number("width"), number("height"))?;
                (self.cells, self.is_owed) = (number("width") * number("height"), true);
                spent.cells += self.cells.max(MIN_CHUNK_CELLS);
                if spent.cells * 4 > MAX_FILE_BYTES as i64
                    || [number("x"), number("y")]
                        .iter()
                        .any(|it| it.unsigned_abs() > FURTHEST_CHUNK as u64)
                {
                    return Err(too_large());
                }
                self.out
                    .layers
                    .extend((name == b"layer").then_some((id, span)));
            }
            b"objectgroup" | b"imagelayer" | b"group" => _ = self.out.layers.insert(id, span),
            b"property" if self.depth == 2 => _ = self.out.properties.insert(text("name"), span),
            b"object" if !self.is_map && !text("template").is_empty() => {
                return Err(Error::new("only a map can use a template"));
            }
            b"object" => _ = self.out.objects.insert(id, span),
            b"tileset" => {
                spent.tiles = spent.tiles.saturating_add(number("tilecount").max(1));
                if spent.tiles > MAX_TILES_IN_A_SET {
                    return Err(Error::new(format_args!(
                        "the tilesets have more tiles than the limit of {MAX_TILES_IN_A_SET}"
                    ))
                    .unusable());
                }
            }
            b"data" if self.is_owed => {
                self.data = Some((text("encoding"), text("compression")));
                self.out.xml.push_str(if raw.ends_with("/>") {
                    "<data encoding=\"base64\"/>"
                } else {
                    "<data encoding=\"base64\">"
                });
                return Ok(());
            }
            b"tile" if self.data.is_some() => {
                return Err(Error::new("this layer is in Tiled's old XML format")
                    .help("set the map's Tile Layer Format to CSV, and save it"));
            }
            _ => {}
        }

        self.out.xml.push_str(raw);
        Ok(())
    }

    /// The crate would take such a tag's cells for another's, and then read past their end.
    fn is_out_of_place(&self, name: &[u8]) -> bool {
        match name {
            b"map" => self.depth > 0,
            b"layer" => self.is_in_layer,
            b"data" => !self.is_owed,
            b"chunk" => !self.is_infinite,
            _ => false,
        }
    }

    fn close(&mut self, name: &[u8]) -> Result<()> {
        self.is_in_layer &= name != b"layer";
        self.data.take_if(|_| name == b"data");
        let is_due = name == b"chunk" || (name == b"layer" && !self.is_infinite);
        if is_due && self.is_owed {
            Err(Error::new(format_args!(
                "expected {} cells, found none",
                self.cells
            )))
        } else {
            Ok(())
        }
    }

    fn take_cells(&mut self, text: &str) -> Result<()> {
        let Some((encoding, compression)) = self.data.as_ref().filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        let bytes = match encoding.as_str() {
            "csv" => {
                let cell = |it: &str| {
                    it.trim().parse().map(u32::to_le_bytes).map_err(|_| {
                        Error::new(format_args!("`{}` is no tile's number", it.trim()))
                    })
                };
                text.split(',')
                    .map(cell)
                    .collect::<Result<Vec<_>>>()?
                    .into_flattened()
            }
            "base64" => {
                let packed = BASE64_STANDARD.decode(text.replace(char::is_whitespace, ""));
                unpack(
                    &packed.map_err(|_| Error::new("this is not base64"))?,
                    compression,
                    self.cells as u64 * 4 + 4,
                )?
            }
            other => return Err(Error::unknown("encoding", other, ["csv", "base64"])),
        };
        if bytes.len() as i64 != self.cells * 4 || !std::mem::take(&mut self.is_owed) {
            let found = if bytes.len() as i64 >= self.cells * 4 {
                "more".to_owned()
            } else {
                (bytes.len() / 4).to_string()
            };
            return Err(Error::new(format_args!(
                "expected {} cells, found {found}",
                self.cells
            )));
        }
        BASE64_STANDARD.encode_string(bytes, &mut self.out.xml);
        Ok(())
    }
}

/// Gives at most so many bytes.
fn unpack(packed: &[u8], compression: &str, most: u64) -> Result<Vec<u8>> {
    let damaged = || Error::new(format_args!("this does not unpack as {compression}"));
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|_| damaged())?),
        other => {
            return Err(Error::unknown(
                "compression",
                other,
                ["zlib", "gzip", "zstd"],
            ));
        }
    };
    let mut bytes = Vec::new();
    reader
        .take(most)
        .read_to_end(&mut bytes)
        .map(|_| bytes)
        .map_err(|_| damaged())
}
