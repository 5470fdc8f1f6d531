//! Unpacks a binary replay from its checksums and compression, so that edits get past them.
//!
//! This follows `docs/replay-format.md`, and shares no code with the reader. The parts of an
//! unpacked replay are the actions' names, the header, and the content of each later piece.

/// Stands between the parts of a sample.
pub const SEPARATOR: &[u8] = b"\n<break>\n";

const MAGIC: &[u8] = b"\x89RPL\r\n\x1a\n";
const VERSION_BYTES: usize = 4;
const LENGTH_BYTES: usize = 4;
const CRC_BYTES: usize = 4;

/// The first byte of a piece's body, when the content after it is not compressed.
const STORED: u8 = 0;

// The first byte of a piece's content.
const SETUP_PIECE: u8 = 0;
const END_PIECE: u8 = 4;

const SLOWED_MARK: &[u8] = b"\x02\x06slowed";
const REWIND: &[u8] = &[3, 200];

// The first byte of a variable-length integer, which says how wide the rest is.
const U16_TAG: u8 = 251;
const U32_TAG: u8 = 252;

/// Splits a sample at each separator. There is always at least one part.
pub fn split_parts(bytes: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    let mut start = 0;
    for end in memchr::memmem::find_iter(bytes, SEPARATOR) {
        parts.push(&bytes[start..end]);
        start = end + SEPARATOR.len();
    }
    parts.push(&bytes[start..]);
    parts
}

/// Joins the parts of a whole file, with a mark and a rewind in place of its end piece.
pub fn unpack(file: &[u8]) -> Vec<u8> {
    let contents = piece_contents(file);
    let [setup, middle @ .., _end] = &contents[..] else {
        panic!("a whole file has a setup piece and an end piece");
    };
    let actions_length = usize::from(setup[1]);
    let (actions, header) = setup[2..].split_at(actions_length);
    let length_bytes = if header[0] == U16_TAG { 3 } else { 1 };

    let mut parts = vec![actions, &header[length_bytes..]];
    parts.extend(middle.iter().map(Vec::as_slice));
    parts.extend([SLOWED_MARK, REWIND]);
    parts.join(SEPARATOR)
}

/// The content of each piece of a file, decompressed.
fn piece_contents(file: &[u8]) -> Vec<Vec<u8>> {
    let mut contents = Vec::new();
    let mut rest = &file[MAGIC.len() + VERSION_BYTES + CRC_BYTES..];
    while let Some(length) = rest.first_chunk::<LENGTH_BYTES>() {
        let length = u32::from_le_bytes(*length) as usize;
        let (body, after) = rest[LENGTH_BYTES + CRC_BYTES..].split_at(length);
        if body[0] == STORED {
            contents.push(body[1..].to_vec());
        } else {
            contents.push(miniz_oxide::inflate::decompress_to_vec(&body[1..]).unwrap());
        }
        rest = &after[CRC_BYTES..];
    }
    contents
}

/// Makes a file with valid checksums. It has an end piece only if `total_ticks` is given.
pub fn pack(unpacked: &[u8], format: u32, total_ticks: Option<u32>) -> Vec<u8> {
    let mut parts = split_parts(unpacked).into_iter();
    let actions = encode_string(parts.next());
    let header = encode_string(parts.next());
    let mut contents = vec![[vec![SETUP_PIECE], actions, header].concat()];
    contents.extend(parts.map(Vec::from));
    if let Some(ticks) = total_ticks {
        contents.push([vec![END_PIECE], encode_number(ticks)].concat());
    }

    let mut file = [MAGIC, &format.to_le_bytes()].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let mut running_crc = crc32fast::Hasher::new();
    for content in contents {
        let body = [vec![STORED], content].concat();
        let length = (body.len() as u32).to_le_bytes();
        running_crc.update(&body);
        file.extend(length);
        file.extend(crc32fast::hash(&length).to_le_bytes());
        file.extend(body);
        file.extend(running_crc.clone().finalize().to_le_bytes());
    }
    file
}

fn encode_number(number: u32) -> Vec<u8> {
    let mut bytes = vec![U32_TAG];
    bytes.extend(number.to_le_bytes());
    bytes
}

/// A missing string is written as an empty one.
fn encode_string(text: Option<&[u8]>) -> Vec<u8> {
    match text {
        Some(text) => [&encode_number(text.len() as u32), text].concat(),
        None => vec![0],
    }
}
